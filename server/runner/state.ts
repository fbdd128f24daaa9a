import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import type { StateOperation, StateType } from '@/lib/manifest/schema';
import { makeFolder, readText, removeFile, writeWorkspaceFile } from '@/server/sandbox/files';
import type { Script } from '@/server/sandbox/types';
import { entriesIn } from './workspaces/entries';

export const STATE_FOLDER = '_damogran-state';

export type StatePart = 'header' | 'footer' | 'cache';

export const stateFolder = (key: string, type: StateType): string => `${STATE_FOLDER}/${key}/${type}`;

function stateFile(type: StateType, part: StatePart): string {
  if (part !== 'cache') return part;
  return type === 'exec' ? 'cache.env' : 'cache.json';
}

export async function applyStateOperations(
  folder: string,
  key: string,
  operations: StateOperation[],
): Promise<void> {
  // The workspace may be a git clone, and state must not be committed with it.
  await writeWorkspaceFile(folder, `${STATE_FOLDER}/.gitignore`, '*\n');
  for (const operation of operations) {
    if (!operation.type) {
      await removeFile(folder, `${STATE_FOLDER}/${key}`);
      continue;
    }
    const path = stateFolder(key, operation.type);
    if (operation.init) await removeFile(folder, path);
    await makeFolder(folder, path);
    for (const part of ['header', 'footer'] as const) {
      const code = operation[part];
      if (code !== undefined) await writeWorkspaceFile(folder, `${path}/${part}`, code);
    }
  }
}

/** State is on for a type exactly when its folder exists. */
export async function readState(folder: string, key: string, type: StateType): Promise<Script['state']> {
  // Most workspaces have no state, and this one call says so without following a link.
  if (!lstatSync(join(folder, STATE_FOLDER), { throwIfNoEntry: false })) return undefined;
  const path = stateFolder(key, type);
  const entries = await entriesIn(folder, path);
  if (!entries) return undefined;
  const read = async (part: StatePart): Promise<string | null> => {
    const file = stateFile(type, part);
    return entries.some(({ name }) => name === file)
      ? readText(folder, `${path}/${file}`, limits.stateBytes)
      : null;
  };
  const [header, footer, cache] = await Promise.all([read('header'), read('footer'), read('cache')]);
  return { header: header ?? '', footer: footer ?? '', cache };
}

export async function writeCache(folder: string, key: string, type: StateType, cache: string): Promise<void> {
  if (Buffer.byteLength(cache) > limits.stateBytes) {
    const size = limits.stateBytes.toLocaleString('en');
    throw new Refusal(
      'too_large',
      `The state is larger than ${size} bytes and was not saved. Keep large data in files.`,
    );
  }
  await writeWorkspaceFile(folder, `${stateFolder(key, type)}/${stateFile(type, 'cache')}`, cache);
}
