/**
 * Hashes a folder that the user trusts. A promise for each system call would cost several times the hashing, so the
 * calls are synchronous, and the event loop gets a turn every few milliseconds.
 */
import { createHash, hash } from 'node:crypto';
import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  type Stats,
} from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { messageOf, Refusal } from '@/lib/errors';
import type { Scope } from '@/lib/ledger/fields';
import { childOf, outermost, parentsOf, under } from '@/lib/ledger/paths';
import type { Binding, Changes, Entry } from '@/lib/ledger/work';
import { entryOf, refuseTooMany, sha256Of, snapshotOf } from '@/server/runner/evidence/snapshot';
import { readHead } from './head';

const CHUNK_BYTES = 1024 * 1024;
/** Room before the content for git's `blob SIZE\0`, so that one read serves both hashes. */
const HEADER_BYTES = 32;
const TURN_MS = 10;
const READ = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

type Found = { path: string; type: Dirent | Stats };
type Hashed = { entry: Entry; blob?: string };

function pacer(): () => Promise<void> | undefined {
  let last = Date.now();
  return () => {
    if (Date.now() - last < TURN_MS) return undefined;
    last = Date.now();
    return setImmediate();
  };
}

async function walk(project: string, { paths, excluded }: Scope): Promise<Found[]> {
  const [isExcluded, skipped, turn] = [under(excluded), new Set(excluded), pacer()];
  const found: Found[] = [];
  const folders: string[] = [];
  const add = (path: string, type: Found['type']) =>
    type.isDirectory() ? folders.push(path) : found.push({ path, type });
  const lookAt = (path: string) => lstatSync(`${project}/${path}`, { throwIfNoEntry: false });

  for (const path of outermost(paths).filter((path) => !isExcluded(path))) {
    const blocker = parentsOf(path).find((parent) => !lookAt(parent)?.isDirectory());
    if (blocker && lookAt(blocker)?.isSymbolicLink()) {
      throw new Refusal('bad_input', `The scope's "${path}" leads through the link "${blocker}".`);
    }
    const type = blocker ? undefined : lookAt(path);
    if (type) add(path, type);
  }
  for (const folder of folders) {
    for (const type of readdirSync(`${project}/${folder}`, { withFileTypes: true })) {
      const path = childOf(folder, type.name);
      if (type.name !== '.git' && !skipped.has(path)) add(path, type);
    }
    refuseTooMany(found.length);
    await turn();
  }
  return found;
}

function hashLink(path: string, target: Buffer, gitHash?: string): Hashed {
  const blob = gitHash && createHash(gitHash).update(`blob ${target.length}\0`).update(target).digest('hex');
  return { entry: entryOf(path, 'symlink', target), blob: `120000 ${blob}` };
}

function hashedFile(path: string, mode: number, sha256: string, blob?: string): Hashed {
  const executable = (mode & 0o100) !== 0;
  return {
    entry: { path, kind: 'file', sha256, executable },
    blob: (executable ? '100755 ' : '100644 ') + blob,
  };
}

/** Undefined for a file that one read does not cover. */
function hashSmall(path: string, file: number, buffer: Buffer, gitHash?: string): Hashed | undefined {
  const { size, mode } = fstatSync(file);
  if (size >= CHUNK_BYTES || readSync(file, buffer, HEADER_BYTES, CHUNK_BYTES, 0) !== size) return undefined;
  const header = `blob ${size}\0`;
  const [start, end] = [HEADER_BYTES - header.length, HEADER_BYTES + size];
  buffer.write(header, start, 'latin1');
  const blob = gitHash && hash(gitHash, buffer.subarray(start, end));
  return hashedFile(path, mode, sha256Of(buffer.subarray(HEADER_BYTES, end)), blob);
}

async function hashLarge(path: string, file: number, buffer: Buffer, gitHash?: string): Promise<Hashed> {
  const { size, mode } = fstatSync(file);
  const content = createHash('sha256');
  const blob = gitHash ? createHash(gitHash).update(`blob ${size}\0`) : undefined;
  for (let read = readSync(file, buffer); read > 0; read = readSync(file, buffer)) {
    content.update(buffer.subarray(0, read));
    blob?.update(buffer.subarray(0, read));
    await setImmediate();
  }
  return hashedFile(path, mode, content.digest('hex'), blob?.digest('hex'));
}

async function scan(project: string, scope: Scope): Promise<Binding> {
  const [{ worktree, head, blobs }, found] = await Promise.all([readHead(project), walk(project, scope)]);
  const [buffer, turn] = [Buffer.allocUnsafe(HEADER_BYTES + CHUNK_BYTES), pacer()];
  const entries: Entry[] = [];
  const changes: Changes = { added: [], changed: [], removed: [] };

  for (const { path, type } of found) {
    const committed = blobs.get(path);
    const gitHash = committed && (head?.length === 64 ? 'sha256' : 'sha1');
    let hashed: Hashed;
    if (type.isFile()) {
      const file = openSync(`${project}/${path}`, READ);
      try {
        hashed = hashSmall(path, file, buffer, gitHash) ?? (await hashLarge(path, file, buffer, gitHash));
      } finally {
        closeSync(file);
      }
    } else if (type.isSymbolicLink()) {
      hashed = hashLink(path, readlinkSync(`${project}/${path}`, 'buffer'), gitHash);
    } else {
      hashed = { entry: entryOf(path, 'other', '') };
    }
    entries.push(hashed.entry);
    if (!committed) changes.added.push(path);
    else if (committed !== hashed.blob) changes.changed.push(path);
    blobs.delete(path);
    const pause = turn();
    if (pause) await pause;
  }

  const [isIncluded, isExcluded] = [under(scope.paths), under(scope.excluded)];
  changes.removed = [...blobs.keys()].filter((path) => isIncluded(path) && !isExcluded(path));
  for (const paths of Object.values(changes)) paths.sort();
  return {
    root: project,
    worktree,
    head,
    head_matches_snapshot: head !== null && Object.values(changes).every((paths) => paths.length === 0),
    uncommitted: head ? changes : null,
    snapshot: snapshotOf(entries),
  };
}

/** `project` is a real path. Links are recorded by their target and never followed. */
export function scanFolder(project: string, scope: Scope): Promise<Binding> {
  return scan(project, scope).catch((error: NodeJS.ErrnoException) => {
    throw error.syscall ? new Refusal('conflict', `The snapshot failed: ${messageOf(error)}`) : error;
  });
}
