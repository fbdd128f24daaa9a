import { Refusal } from '@/lib/errors';
import type { Scope } from '@/lib/ledger/fields';
import { childOf, outermost, parentsOf, under } from '@/lib/ledger/paths';
import type { Entry } from '@/lib/ledger/work';
import { entryOf, refuseTooMany } from './snapshot';

export type Kind = 'file' | 'folder' | 'symlink' | 'other';
export type Content = AsyncIterable<Uint8Array>;

/** A tree of files that the ledger may not touch itself. Paths are relative, and `.` is the top. */
export interface Files {
  list(folder: string): Promise<{ name: string; kind: Kind }[]>;
  /** `content` can be read until `use` settles. */
  read<T>(path: string, use: (content: Content) => Promise<T>): Promise<T>;
  /** These paths, which exist, and all that lies under them but `.git` and `excluded`. Follows no link. */
  describe(roots: string[], excluded: string[]): Promise<Item[]>;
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

export async function readItems(files: Files, { paths, excluded }: Scope): Promise<Item[]> {
  const [kindOf, isExcluded] = [kindFinder(files), under(excluded)];
  const roots: string[] = [];
  for (const path of outermost(paths)) if (!isExcluded(path) && (await kindOf(path))) roots.push(path);
  const items = roots.length > 0 ? await files.describe(roots, excluded) : [];
  refuseTooMany(items.length);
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
