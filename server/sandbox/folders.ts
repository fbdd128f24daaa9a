import { constants } from 'node:fs';
import {
  chmod,
  type FileHandle,
  mkdir,
  open,
  readdir,
  readlink,
  realpath,
  rmdir,
  unlink,
} from 'node:fs/promises';
import { isAbsolute, join, posix, sep } from 'node:path';
import { Refusal } from '@/lib/errors';
import { taskUser } from './task-user';

/**
 * A task can swap a folder for a link at any moment. So a path is opened first and judged afterwards, and
 * further work goes through the descriptor. Only Linux can name a descriptor, and only Linux confines tasks.
 */
export interface Held {
  handle: FileHandle;
  /** Keeps meaning the same file, whatever happens to its name. */
  path: string;
}

const namesDescriptors = process.platform === 'linux';
const FOLDER = constants.O_RDONLY | constants.O_DIRECTORY;

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

export function partsOf(path: string): string[] {
  const parts = posix.normalize(path).split('/');
  if (isAbsolute(path) || parts[0] === '..' || path.includes('\0')) {
    throw new Refusal('bad_input', `"${path}" is outside the workspace.`);
  }
  return parts.filter((part) => part !== '' && part !== '.');
}

async function hold(path: string, flags: number): Promise<Held> {
  const handle = await open(path, flags | constants.O_NOFOLLOW | constants.O_NONBLOCK | constants.O_NOCTTY);
  return { handle, path: namesDescriptors ? `/proc/self/fd/${handle.fd}` : path };
}

/** `root` is a real path, and `shown` is the path as the person wrote it. */
export async function holdWithin(root: string, path: string, shown: string, flags = FOLDER): Promise<Held> {
  const leaves = () => new Refusal('forbidden', `"${shown}" leads out of the workspace through a link.`);
  const real = await realpath(path);
  if (!isWithin(root, real)) throw leaves();
  const held = await hold(real, flags);
  if (!namesDescriptors || isWithin(root, await readlink(held.path))) return held;
  await held.handle.close();
  throw leaves();
}

async function makeFolder(path: string): Promise<boolean> {
  try {
    await mkdir(path);
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}

export async function inFolder<T>(
  workspace: string,
  parts: string[],
  { shown, create = false }: { shown: string; create?: boolean },
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const root = await realpath(workspace);
  let folder = await holdWithin(root, create ? root : join(root, ...parts), shown);
  try {
    for (const part of create ? parts : []) {
      const parent = folder;
      const made = await makeFolder(join(parent.path, part));
      folder = await holdWithin(root, join(parent.path, part), shown);
      await parent.handle.close();
      if (made && taskUser) await folder.handle.chown(taskUser.uid, taskUser.gid);
    }
    return await work(folder.path);
  } finally {
    await folder.handle.close();
  }
}

const REMOVED_AT_ONCE = 32;

/** Unlike `fs.rm`, this cannot be led through a folder that becomes a link halfway. */
export async function removeTree(path: string): Promise<void> {
  try {
    return await unlink(path);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return;
    if (codeOf(error) !== 'EISDIR' && codeOf(error) !== 'EPERM') throw error;
  }
  const folder = await hold(path, FOLDER).catch(async (error) => {
    if (codeOf(error) !== 'EACCES') throw error;
    await chmod(path, 0o700);
    return hold(path, FOLDER);
  });
  try {
    await folder.handle.chmod(0o700);
    const entries = await readdir(folder.path, { withFileTypes: true });
    const files = entries.filter((entry) => !entry.isDirectory());
    for (let start = 0; start < files.length; start += REMOVED_AT_ONCE) {
      const batch = files.slice(start, start + REMOVED_AT_ONCE);
      // Every removal must end before the descriptor closes, since its number is then given to another file.
      const results = await Promise.allSettled(batch.map(({ name }) => removeTree(join(folder.path, name))));
      for (const result of results) if (result.status === 'rejected') throw result.reason;
    }
    for (const entry of entries) if (entry.isDirectory()) await removeTree(join(folder.path, entry.name));
  } finally {
    await folder.handle.close();
  }
  await rmdir(path);
}
