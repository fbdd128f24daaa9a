import { simpleDiffStringWithCursor } from 'lib0/diff';
import type * as Y from 'yjs';
import { LOCAL_EDIT } from '@/components/live/undo';

/** Offsets refer to the text before any edit of the same list. */
export interface Edit {
  from: number;
  to: number;
  insert: string;
}

/** The edits behind a change, in text order. */
export function editsOf(event: Y.YTextEvent): Edit[] {
  const edits: Edit[] = [];
  let at = 0;
  for (const { retain, insert, delete: removed } of event.delta) {
    if (retain) {
      at += retain;
      continue;
    }
    if (edits.at(-1)?.to !== at) edits.push({ from: at, to: at, insert: '' });
    const edit = edits.at(-1) as Edit;
    if (typeof insert === 'string') edit.insert += insert;
    at += removed ?? 0;
    edit.to = at;
  }
  return edits;
}

/** Where the last edit ends, in the text after all of them. */
export function endOf(edits: Edit[]): number {
  return edits.reduce((end, edit) => end + edit.insert.length - (edit.to - edit.from), edits.at(-1)?.to ?? 0);
}

export function applyEdits(text: Y.Text, edits: Edit[]): void {
  text.doc?.transact(() => {
    for (const { from, to, insert } of edits.toSorted((a, b) => b.from - a.from)) {
      text.delete(from, to - from);
      text.insert(from, insert);
    }
  }, LOCAL_EDIT);
}

/** Changes only what differs, so that other people's edits elsewhere survive. */
export function replaceText(text: Y.Text, next: string, caret = next.length): void {
  const { index, remove, insert } = simpleDiffStringWithCursor(text.toString(), next, caret);
  applyEdits(text, [{ from: index, to: index + remove, insert }]);
}
