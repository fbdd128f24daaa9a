/** The only way that the server touches files inside a workspace. Paths are relative to the workspace. */
import { randomUUID } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { chown, type FileHandle, lstat, mkdir, open, readdir, realpath, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Refusal } from '@/lib/errors';
import { type FileContent, fillFile } from './fill-file';
import { codeOf, holdWithin, inFolder, partsOf, removeTree } from './folders';
import { taskUser } from './task-user';

export interface WorkspaceEntry {
  name: string;
  type: 'file' | 'folder' | 'link' | 'other';
  size: number;
  /** Milliseconds since the epoch. */
  modifiedAt: number;
}

const PROBLEMS: Record<string, string> = {
  EISDIR: 'is a folder, not a file',
  ENOTDIR: 'treats a file as a folder',
  ELOOP: 'is a link that leads nowhere',
  ENXIO: 'is not a regular file',
  EACCES: 'may not be opened: check its permissions',
  ENAMETOOLONG: 'is too long a name',
  ENOSPC: 'cannot be written: the disk is full',
};

async function explaining<T>(path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const code = codeOf(error) ?? '';
    if (code === 'ENOENT') throw new Refusal('not_found', `"${path}" does not exist in the workspace.`);
    throw PROBLEMS[code] ? new Refusal('bad_input', `"${path}" ${PROBLEMS[code]}.`) : error;
  }
}

/** Does nothing to a workspace that exists. */
export async function createWorkspace(workspace: string): Promise<void> {
  // The folders above keep the machine's other users out.
  await mkdir(dirname(workspace), { recursive: true, mode: 0o700 });
  await mkdir(workspace, { recursive: true });
  if (taskUser) await chown(workspace, taskUser.uid, taskUser.gid);
}

export function removeWorkspace(workspace: string): Promise<void> {
  return removeTree(workspace);
}

/** Opens a regular file for reading. The caller closes it. */
export function openFile(workspace: string, path: string): Promise<FileHandle> {
  return explaining(path, async () => {
    const root = await realpath(workspace);
    const { handle } = await holdWithin(root, join(root, ...partsOf(path)), path, constants.O_RDONLY);
    const stats = await handle.stat();
    if (stats.isFile()) return handle;
    await handle.close();
    throw new Refusal('bad_input', `"${path}" ${stats.isDirectory() ? PROBLEMS.EISDIR : PROBLEMS.ENXIO}.`);
  });
}

export function readText(workspace: string, path: string, maxBytes: number): Promise<string> {
  return openFile(workspace, path).then(async (file) => {
    try {
      if ((await file.stat()).size <= maxBytes) return await file.readFile('utf8');
      throw new Refusal('too_large', `"${path}" is larger than ${maxBytes.toLocaleString('en')} bytes.`);
    } finally {
      await file.close();
    }
  });
}

function split(path: string): { parents: string[]; name: string } {
  const parents = partsOf(path);
  const name = parents.pop();
  if (!name) throw new Refusal('bad_input', `"${path}" names the workspace itself, not a file in it.`);
  return { parents, name };
}

/** Replaces the file whole or not at all, and makes its parent folders. A link of that name is replaced, not followed. */
export function writeWorkspaceFile(workspace: string, path: string, content: FileContent): Promise<void> {
  return explaining(path, () => {
    const { parents, name } = split(path);
    return inFolder(workspace, parents, { shown: path, create: true }, async (folder) => {
      const draft = join(folder, `.damogran-${randomUUID()}`);
      const old = await lstat(join(folder, name)).catch(() => null);
      const file = await open(draft, 'wx', old?.isFile() ? old.mode & 0o777 : 0o644);
      try {
        if (taskUser) await file.chown(taskUser.uid, taskUser.gid);
        await fillFile(file, content);
        await rename(draft, join(folder, name));
      } catch (error) {
        await rm(draft, { force: true });
        throw error;
      } finally {
        await file.close();
      }
    });
  });
}

export function makeFolder(workspace: string, path: string): Promise<void> {
  return explaining(path, () =>
    inFolder(workspace, partsOf(path), { shown: path, create: true }, async () => {}),
  );
}

function typeOf(stats: Stats): WorkspaceEntry['type'] {
  if (stats.isFile()) return 'file';
  if (stats.isDirectory()) return 'folder';
  return stats.isSymbolicLink() ? 'link' : 'other';
}

const LISTED_AT_ONCE = 256;

/** One folder's entries, by name. */
export function listFiles(workspace: string, path = '.'): Promise<WorkspaceEntry[]> {
  return explaining(path, () =>
    inFolder(workspace, partsOf(path), { shown: path }, async (folder) => {
      const names = (await readdir(folder)).sort();
      const entries: WorkspaceEntry[] = [];
      for (let start = 0; start < names.length; start += LISTED_AT_ONCE) {
        const batch = names.slice(start, start + LISTED_AT_ONCE);
        const found = await Promise.all(batch.map((name) => lstat(join(folder, name)).catch(() => null)));
        batch.forEach((name, index) => {
          const stats = found[index];
          if (stats) entries.push({ name, type: typeOf(stats), size: stats.size, modifiedAt: stats.mtimeMs });
        });
      }
      return entries;
    }),
  );
}

/** Removes a file, a link or a whole folder. It is no error if there is none. */
export function removeFile(workspace: string, path: string): Promise<void> {
  return explaining(path, async () => {
    const { parents, name } = split(path);
    await inFolder(workspace, parents, { shown: path }, (folder) => removeTree(join(folder, name))).catch(
      (error) => {
        if (codeOf(error) !== 'ENOENT') throw error;
      },
    );
  });
}
