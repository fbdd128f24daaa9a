import { LRUCache } from 'lru-cache';
import { Refusal } from '@/lib/errors';
import { credentialAliasesOf } from '@/lib/manifest/reach';
import type { Manifest } from '@/lib/manifest/schema';
import { queueKey } from './queue';
import type { RunHost, RunRequest } from './types';

/** A shorter value, such as a user name, would be masked in the data of blocks that have nothing to do with it. */
const SHORTEST_REMEMBERED = 8;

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

/**
 * A run can leave a secret in a file that a later one prints, so this adds to a run's own secrets those that its
 * workspace was given before. It adds no others: a mask would let an editor try guesses at them.
 */
export function createSecretMemory(): (request: RunRequest, own: string[]) => string[] {
  const given = new LRUCache<string, string[]>({ max: 10_000 });
  return ({ scope, manifest: { workspace } }, own) => {
    // The same name means another machine for each person.
    if (workspace.target !== 'WORK') return own;
    const key = queueKey(scope, workspace.name);
    const all = [...new Set([...(given.get(key) ?? []), ...own])];
    const lasting = all.filter((secret) => secret.length >= SHORTEST_REMEMBERED);
    if (lasting.length > 0) given.set(key, lasting);
    return all;
  };
}
