import { diffLines } from 'diff';
import { simpleDiffString } from 'lib0/diff';
import type * as Y from 'yjs';
import { toLf } from './line-ends';

/** Past this many changed lines, finding the smallest change costs more than it is worth. */
const MOST_CHANGED_LINES = 300;

function replace(text: Y.Text, at: number, old: string, next: string): void {
  const { index, remove, insert } = simpleDiffString(old, next);
  text.delete(at + index, remove);
  text.insert(at + index, insert);
}

/** Gives `text` a new value by touching only what differs, so that others' typing and cursors stay in place. */
export function setText(text: Y.Text, value: string, origin?: unknown): void {
  const [old, next] = [text.toString(), toLf(value)];
  if (old === next) return;
  const changes = diffLines(old, next, { maxEditLength: MOST_CHANGED_LINES });
  text.doc?.transact(() => {
    if (!changes) return replace(text, 0, old, next);
    let [at, removed] = [0, ''];
    for (const change of changes) {
      if (change.removed) {
        removed = change.value;
        continue;
      }
      replace(text, at, removed, change.added ? change.value : '');
      at += change.value.length;
      removed = '';
    }
    replace(text, at, removed, '');
  }, origin);
}
