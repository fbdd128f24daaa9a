import { existsSync } from 'node:fs';
import { Readable } from 'node:stream';
import type { Scope } from '@/lib/ledger/fields';
import type { Entry } from '@/lib/ledger/work';
import type { StoredBlob } from '@/lib/runs/types';
import type { Sandbox } from '@/server/sandbox/types';
import { type Capture, type Contents, capturePaths, readOwned } from './capture';
import { type Item, readEntries } from './files';
import { type Recovery, restorePaths } from './restore';
import { workspaceFiles } from './workspace-files';

/** Keeps contents by their SHA-256, for a runner that may be on another machine. */
export interface Keeper {
  put(content: Readable): Promise<StoredBlob>;
  read(hash: string): Promise<Readable>;
}

/** What a verified run asks of a workspace. None of it waits for a turn, so a run's checkpoint may call it. */
export interface Evidence {
  snapshotFiles(scope: string, workspace: string, files: Scope): Promise<Entry[]>;
  capturePaths(scope: string, workspace: string, paths: string[], keeper: Keeper): Promise<Capture>;
  readOwned(scope: string, workspace: string, owns: string[]): Promise<Item[]>;
  restorePaths(
    scope: string,
    workspace: string,
    capture: Capture,
    left: Item[],
    keeper: Keeper,
  ): Promise<Recovery>;
  gitHead(scope: string, workspace: string, folder: string): Promise<string | null>;
}

function contentsOf(keeper: Keeper): Contents {
  async function* chunks(hash: string): AsyncGenerator<Uint8Array> {
    yield* await keeper.read(hash);
  }
  return {
    put: (content) => keeper.put(Readable.from(content, { objectMode: false })),
    read: chunks,
  };
}

export function createEvidence(
  sandbox: Sandbox,
  folderOf: (scope: string, name: string) => string,
): Evidence {
  const files = (scope: string, name: string) => workspaceFiles(sandbox, folderOf(scope, name));
  return {
    snapshotFiles: async (scope, name, wanted) =>
      existsSync(folderOf(scope, name)) ? readEntries(files(scope, name), wanted) : [],
    capturePaths: async (scope, name, paths, keeper) =>
      capturePaths(files(scope, name), contentsOf(keeper), paths),
    readOwned: async (scope, name, owns) => readOwned(files(scope, name), { owns }),
    restorePaths: async (scope, name, capture, left, keeper) =>
      restorePaths(files(scope, name), contentsOf(keeper), capture, left),
    gitHead: async (scope, name, folder) => files(scope, name).head(folder),
  };
}
