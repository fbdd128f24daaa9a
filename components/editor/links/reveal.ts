import type { Editor } from '@tiptap/core';
import { Selection } from '@tiptap/pm/state';

/** Rises from a block that is about to be shown, so that the toggles around it open. */
export const REVEAL = 'page-reveal';

/** Scrolls to the block at `pos`, and gives its element. */
export function reveal({ view }: Editor, pos: number, block: ScrollLogicalPosition = 'start'): HTMLElement {
  const { tr, doc } = view.state;
  // A long page draws the blocks around the caret, which must have their heights before the jump.
  view.dispatch(tr.setSelection(Selection.near(doc.resolve(pos))));
  const element = view.nodeDOM(pos) as HTMLElement;
  element.dispatchEvent(new Event(REVEAL, { bubbles: true }));
  element.scrollIntoView({ block });
  return element;
}
