import { createHash, hash } from 'node:crypto';
import { Refusal } from '@/lib/errors';
import { byPath } from '@/lib/ledger/paths';
import type { Binding, Entry, Snapshot } from '@/lib/ledger/work';
import { limits } from '@/lib/limits';

export function sha256Of(content: string | Uint8Array): string {
  return hash('sha256', content);
}

export async function sha256OfStream(content: AsyncIterable<Uint8Array>): Promise<string> {
  const digest = createHash('sha256');
  for await (const chunk of content) digest.update(chunk);
  return digest.digest('hex');
}

/** An input that is held in memory, such as a manifest or a parameter. */
export function entryOf(path: string, kind: string, content: string | Uint8Array): Entry {
  return { path, kind, sha256: sha256Of(content), executable: false };
}

export function refuseTooMany(count: number): void {
  if (count <= limits.snapshotFiles) return;
  const most = limits.snapshotFiles.toLocaleString('en');
  throw new Refusal('too_large', `The scope holds more than ${most} files. Narrow it, or exclude folders.`);
}

/** The digest depends on every field of every entry, and not on their order. */
export function snapshotOf(entries: readonly Entry[]): Snapshot {
  const files = entries.toSorted(byPath);
  let lines = '';
  let last: string | undefined;
  for (const { path, kind, sha256, executable } of files) {
    if (path === last) throw new Refusal('bad_input', `Two inputs are named "${path}".`);
    last = path;
    lines += `${sha256} ${executable ? 'x' : '-'} ${kind} ${path.length} ${path}\n`;
  }
  return { digest: sha256Of(lines), files };
}

/** A candidate outside git. `root` is any lasting name for the place that the entries come from. */
export function bindingOf(root: string, entries: readonly Entry[]): Binding {
  const snapshot = snapshotOf(entries);
  return { root, worktree: null, head: null, head_matches_snapshot: false, uncommitted: null, snapshot };
}
