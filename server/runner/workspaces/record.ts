import { existsSync, readFileSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '@/lib/errors';
import type { WorkspaceType } from '@/lib/manifest/schema';
import { isWorkspaceName } from '@/lib/manifest/uri';
import { codeOf } from '@/server/sandbox/folders';

/** What has been provisioned. It lies beside the workspace's folder, where no task can change it. */
export interface WorkspaceRecord {
  type: WorkspaceType;
  /** The package specs that are installed. */
  packages?: string[];
  /** The repository and branch that are checked out. */
  source?: string;
}

export interface WorkspacePlace {
  /** Holds the next two. */
  home: string;
  folder: string;
  recordFile: string;
  /** The secrets that runs here were given. A run writes it before it clears the workspace, so it lies outside. */
  secretNamesFile: string;
}

export function placeOf(workspacesDir: string, scope: string, name: string): WorkspacePlace {
  if (!isWorkspaceName(name)) throw new Refusal('bad_input', `"${name}" cannot name a workspace.`);
  const home = join(workspacesDir, scope, name.normalize());
  const secretNamesFile = join(workspacesDir, scope, `.secrets-${name.normalize()}`);
  return { home, folder: join(home, 'files'), recordFile: join(home, 'workspace.json'), secretNamesFile };
}

/** Every run reads these few bytes, which takes less time than the four trips to the thread pool would. */
export function readRecord({ folder, recordFile }: WorkspacePlace): WorkspaceRecord | null {
  if (!existsSync(folder)) return null;
  try {
    return JSON.parse(readFileSync(recordFile, 'utf8'));
  } catch (error) {
    // A power cut can leave it empty. Provisioning again harms no file.
    if (codeOf(error) === 'ENOENT' || error instanceof SyntaxError) return null;
    throw error;
  }
}

export async function writeRecord({ recordFile }: WorkspacePlace, record: WorkspaceRecord): Promise<void> {
  await writeFile(`${recordFile}.new`, JSON.stringify(record));
  await rename(`${recordFile}.new`, recordFile);
}
