import { lstatSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { setImmediate as breathe } from 'node:timers/promises';
import type { FolderPage, FolderQuery, WorkspaceFile, WorkspaceSize } from '@/lib/runs/workspace';
import { openFile } from '@/server/sandbox/files';
import { codeOf, inFolder, partsOf } from '@/server/sandbox/folders';
import { transferBufferBytes } from '../streams';
import type { ByteRange, OpenFile } from '../types';

/** Looking at this many files without the thread pool takes a few milliseconds, and a fifth of the work. */
const AT_ONCE = 500;

/** A task may remove or replace a folder while it is being looked at, and a workspace exists only once it is used. */
function within<T>(
  workspace: string,
  path: string,
  ifGone: T,
  look: (folder: string) => Promise<T>,
): Promise<T> {
  return inFolder(workspace, partsOf(path), { shown: path }, look).catch((error: unknown) => {
    if (['ENOENT', 'ENOTDIR', 'EACCES'].includes(codeOf(error) ?? '')) return ifGone;
    throw error;
  });
}

/** Folders, then files, then what the product keeps for itself. Only the entries of the page are looked at. */
export function listFolder(workspace: string, query: FolderQuery): Promise<FolderPage> {
  const { path, offset, limit, search = '' } = query;
  return within<FolderPage>(workspace, path, { entries: [], total: 0 }, async (folder) => {
    const all = await readdir(folder, { withFileTypes: true });
    await breathe();
    const wanted = search.toLowerCase();
    const groups: [string[], string[], string[]] = [[], [], []];
    for (const entry of all) {
      if (wanted && !entry.name.toLowerCase().includes(wanted)) continue;
      groups[entry.name.startsWith('_damogran-') ? 2 : entry.isDirectory() ? 0 : 1].push(entry.name);
    }
    await breathe();
    const names = groups[0].sort().concat(groups[1].sort(), groups[2].sort());
    const entries = names.slice(offset, offset + limit).map((name): WorkspaceFile => {
      const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
      const type = stats?.isDirectory() ? 'folder' : stats?.isFile() ? 'file' : 'other';
      return { name, type, size: stats?.size ?? 0, modifiedAt: stats?.mtimeMs ?? 0 };
    });
    return { entries, total: names.length };
  });
}

/** Follows no link. */
export async function measure(workspace: string): Promise<WorkspaceSize> {
  const size = { bytes: 0, files: 0 };
  const paths = [''];
  for (const path of paths) {
    await within(workspace, path, undefined, async (folder) => {
      for (const [index, name] of (await readdir(folder)).entries()) {
        if (index % AT_ONCE === AT_ONCE - 1) await breathe();
        const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
        if (stats?.isDirectory()) paths.push(join(path, name));
        if (!stats?.isFile()) continue;
        size.bytes += stats.size;
        size.files++;
      }
    });
  }
  return size;
}

export async function openStream(workspace: string, path: string, range?: ByteRange): Promise<OpenFile> {
  const file = await openFile(workspace, path);
  const { dev, ino, ctimeNs, size } = await file.stat({ bigint: true });
  const about = { size: Number(size), version: [dev, ino, ctimeNs, size].join() };
  // A file that a task is still writing ends where it ended when its size was taken.
  const { start, end } = range ?? { start: 0, end: about.size - 1 };
  if (end >= start)
    return { ...about, content: file.createReadStream({ start, end, highWaterMark: transferBufferBytes }) };
  await file.close();
  return { ...about, content: Readable.from([]) };
}
