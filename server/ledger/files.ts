import { Refusal } from '@/lib/errors';
import type { Scope } from '@/lib/ledger/fields';
import { childOf, outermost, parentsOf, under } from '@/lib/ledger/paths';
import type { Entry } from '@/lib/ledger/work';
import { entryOf, refuseTooMany, sha256OfStream } from './snapshot';

export type Kind = 'file' | 'folder' | 'symlink' | 'other';
export type Content = AsyncIterable<Uint8Array>;

/** A tree of files that the ledger may not touch itself. Paths are relative, and `.` is the top. */
export interface Files {
  list(folder: string): Promise<{ name: string; kind: Kind }[]>;
  /** `mode` holds the permission bits. `content` can be read until `use` settles. */
  read<T>(path: string, use: (content: Content, mode: number) => Promise<T>): Promise<T>;
  readLink(path: string): Promise<string>;
  /** These three make the parent folders. */
  write(path: string, content: Content, mode: number): Promise<void>;
  writeLink(path: string, target: string): Promise<void>;
  makeFolder(path: string): Promise<void>;
  remove(path: string): Promise<void>;
  /** The commit that the git tree in this folder stands on. Null before its first. */
  head(folder: string): Promise<string | null>;
}

/** One thing in the tree, as plain JSON. */
export type Item =
  | { path: string; kind: 'file'; sha256: string; mode: number }
  | { path: string; kind: 'symlink'; target: string }
  | { path: string; kind: 'folder' | 'other' };

const READ_AT_ONCE = 16;

/** Finds what a path is from the listings above it, so that no link is followed. Remembers each listing. */
export function kindFinder(files: Files): (path: string) => Promise<Kind | undefined> {
  const listings = new Map<string, Map<string, Kind>>();
  return async function kindOf(path): Promise<Kind | undefined> {
    if (path === '.') return 'folder';
    const parent = parentsOf(path).at(-1) ?? '.';
    if ((await kindOf(parent)) !== 'folder') return undefined;
    if (!listings.has(parent)) {
      const listed = await files.list(parent);
      listings.set(parent, new Map(listed.map(({ name, kind }) => [childOf(parent, name), kind])));
    }
    return listings.get(parent)?.get(path);
  };
}

export async function refuseLinkedPaths(files: Files, paths: readonly string[]): Promise<void> {
  const kindOf = kindFinder(files);
  for (const path of paths) {
    for (const parent of parentsOf(path)) {
      if ((await kindOf(parent)) !== 'symlink') continue;
      throw new Refusal('bad_input', `"${path}" leads through the link "${parent}".`);
    }
  }
}

/** Everything in scope but `.git`. `digest` reads a file to its end and gives its SHA-256. */
export async function readItems(
  files: Files,
  { paths, excluded }: Scope,
  digest: (content: Content) => Promise<string> = sha256OfStream,
): Promise<Item[]> {
  const [kindOf, isExcluded] = [kindFinder(files), under(excluded)];
  const found: { path: string; kind: Kind }[] = [];
  for (const path of outermost(paths)) {
    const kind = isExcluded(path) ? undefined : await kindOf(path);
    if (kind) found.push({ path, kind });
  }
  for (const folder of found) {
    if (folder.kind !== 'folder') continue;
    for (const { name, kind } of await files.list(folder.path)) {
      const path = childOf(folder.path, name);
      if (name !== '.git' && !isExcluded(path)) found.push({ path, kind });
    }
    refuseTooMany(found.length);
  }

  async function itemOf({ path, kind }: { path: string; kind: Kind }): Promise<Item> {
    if (kind === 'symlink') return { path, kind, target: await files.readLink(path) };
    if (kind !== 'file') return { path, kind };
    return files.read(path, async (content, mode) => ({ path, kind, sha256: await digest(content), mode }));
  }
  const items: Item[] = [];
  for (let start = 0; start < found.length; start += READ_AT_ONCE) {
    items.push(...(await Promise.all(found.slice(start, start + READ_AT_ONCE).map(itemOf))));
  }
  return items;
}

/** The same entries that a scan of the folder would give. */
export async function readEntries(files: Files, scope: Scope): Promise<Entry[]> {
  await refuseLinkedPaths(files, scope.paths);
  return (await readItems(files, scope)).flatMap((item): Entry[] => {
    const { path, kind } = item;
    if (item.kind === 'file')
      return [{ path, kind, sha256: item.sha256, executable: (item.mode & 0o100) !== 0 }];
    return kind === 'folder' ? [] : [entryOf(path, kind, item.kind === 'symlink' ? item.target : '')];
  });
}
