import type { Editor } from '@tiptap/core';
import type { Node } from '@tiptap/pm/model';
import { useEffect, useLayoutEffect } from 'react';
import { sought } from '@/components/workbook/palette/sought';
import { fold } from '@/lib/fold';
import { childLevelWith } from '../menus/drag-block';
import { scrollToAnchor } from './headings';
import { reveal } from './reveal';

/** Where each page was left, by block, since the far parts of a long page have no true height. */
const places = new Map<string, { index: number; top: number }>();
let returnedTo: string | null = null;
globalThis.addEventListener?.('popstate', () => {
  returnedTo = location.pathname;
});

function notePlace({ view, state }: Editor, documentId: string): void {
  const scroller = view.dom.closest('main');
  places.delete(documentId);
  if (!scroller?.scrollTop) return;
  const { pos, box } = childLevelWith(view, 0, scroller.getBoundingClientRect().top);
  places.set(documentId, { index: state.doc.resolve(pos).index(), top: box.top });
}

function returnToPlace(editor: Editor, documentId: string): boolean {
  const place = returnedTo === location.pathname && places.get(documentId);
  returnedTo = null;
  const { doc } = editor.state;
  if (!place || place.index >= doc.childCount) return false;
  const element = reveal(editor, doc.resolve(0).posAtIndex(place.index));
  element.closest('main')?.scrollBy(0, element.getBoundingClientRect().top - place.top);
  return true;
}

/** The first line with the words together, or else with the most of them. */
function bestLine(doc: Node, words: string[]): number | null {
  const parts = [words.join(' '), ...words];
  let [best, most] = [null as number | null, 0];
  doc.descendants((node, pos) => {
    if (!node.isTextblock) return true;
    const text = fold(node.textContent);
    const count = parts.filter((part) => text.includes(part)).length;
    if (count > most) [best, most] = [pos, count];
    return false;
  });
  return best;
}

function showSought(editor: Editor, documentId: string): void {
  const hit = sought.get();
  if (hit?.documentId !== documentId) return;
  sought.set(null);
  const pos = bestLine(editor.state.doc, hit.words);
  if (pos === null) return;
  const marked = { backgroundColor: 'var(--color-warn-soft)' };
  reveal(editor, pos, 'center').animate([marked, { ...marked, offset: 0.7 }], 2500);
}

/** Shows the part of a page that the reader came for: where they left it, a heading, or what they searched for. */
export function useLanding(editor: Editor, documentId: string): void {
  useLayoutEffect(
    () => () => void (editor.isDestroyed || notePlace(editor, documentId)),
    [editor, documentId],
  );

  useEffect(() => {
    const follow = () => location.hash && !editor.isDestroyed && scrollToAnchor(editor, location.hash);
    // The blocks above get their height a moment after the text.
    const frame = requestAnimationFrame(() => {
      if (editor.isDestroyed) return;
      if (!returnToPlace(editor, documentId)) follow();
      showSought(editor, documentId);
    });
    addEventListener('hashchange', follow);
    const stopSeeking = sought.subscribe(() => editor.isDestroyed || showSought(editor, documentId));
    return () => {
      cancelAnimationFrame(frame);
      removeEventListener('hashchange', follow);
      stopSeeking();
    };
  }, [editor, documentId]);
}
