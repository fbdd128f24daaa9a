import { Refusal } from '@/lib/errors';
import { credentialAliasesOf } from '@/lib/manifest/reach';
import type { Manifest } from '@/lib/manifest/schema';
import type { RunHost } from './types';

export async function loadSecrets(names: string[], host: RunHost): Promise<Map<string, string>> {
  const secrets = new Map<string, string>();
  for (const name of names) {
    const value = await host.secret(name);
    if (value === undefined) {
      const advice =
        host.missingSecretAdvice?.(name) ?? 'An owner can add it in the settings of the app or project.';
      throw new Refusal('not_found', `The secret "${name}" is not set. ${advice}`);
    }
    secrets.set(name, value);
  }
  return secrets;
}

/** A git credential is `user:password`, or a token, which forges accept with any user name. */
export function splitCredential(secret: string): { user: string; password: string } {
  const [, user = 'x-access-token', password = ''] = /^(?:([^:]+):)?(.*)$/s.exec(secret.trim()) ?? [];
  return { user, password };
}

/** The secrets, and the password of each that serves as a git credential. */
export function maskedValues(manifest: Manifest, secrets: Map<string, string>): string[] {
  const passwords = credentialAliasesOf(manifest).map(
    (name) => splitCredential(secrets.get(name) ?? '').password,
  );
  return [...secrets.values(), ...passwords];
}
