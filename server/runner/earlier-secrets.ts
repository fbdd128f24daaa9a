import { existsSync, readFileSync } from 'node:fs';
import { appendFile, mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { LRUCache } from 'lru-cache';
import { maskedValues } from './secrets';
import type { RunRequest } from './types';
import { placeOf } from './workspaces/record';

/** A shorter value, such as a user name, would be masked in the data of blocks that have nothing to do with it. */
const SHORTEST_REMEMBERED = 8;

/** Adds `names` to those in the file, and gives the others in it. Several processes may share the file. */
async function noteNames(file: string, names: string[]): Promise<string[]> {
  const noted = new Set(existsSync(file) ? readFileSync(file, 'utf8').match(/.+/g) : []);
  const fresh = names.filter((name) => !noted.delete(name));
  if (fresh.length > 0) {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await appendFile(file, `\n${fresh.join('\n')}`, { mode: 0o600 });
  }
  return [...noted];
}

/**
 * A run can leave a secret in a file that a later one prints, so this adds to a run's own secrets those that its
 * workspace was given before. It adds no others: a mask would let an editor try guesses at them. Only names are stored.
 * A value that has since changed, or that this person may not use, is known until the process ends.
 */
export function createSecretMemory(workspacesDir: string) {
  const given = new LRUCache<string, string[]>({ max: 10_000 });
  return async ({ scope, manifest, host }: RunRequest, secrets: Map<string, string>): Promise<string[]> => {
    const own = maskedValues(manifest, secrets);
    // The same name means another machine for each person.
    if (manifest.workspace.target !== 'WORK') return own;
    const { secretNamesFile } = placeOf(workspacesDir, scope, manifest.workspace.name);
    const names = await noteNames(secretNamesFile, [...secrets.keys()]);
    const stored = await Promise.all(names.map(async (name) => (await host.secret(name)) ?? ''));
    const all = new Set([...(given.get(secretNamesFile) ?? []), ...stored, ...own]);
    const lasting = [...all].filter((secret) => secret.length >= SHORTEST_REMEMBERED);
    if (lasting.length > 0) given.set(secretNamesFile, lasting);
    return [...new Set([...lasting, ...own])];
  };
}
