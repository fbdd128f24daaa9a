import type { Editor } from '@tiptap/core';
import type { EditorView } from '@tiptap/pm/view';
import { currentBlock, moveBlock } from '../block-actions';
import { boxOfBlock } from '../block-groups';

const EDGE = 72;

function boxAt(view: EditorView, pos: number): DOMRect {
  return boxOfBlock(view.nodeDOM(pos) as Element);
}

/** The child of the node around `inside` that is level with `y`, found by halving since a page may be long. */
export function childLevelWith(view: EditorView, inside: number, y: number): { pos: number; box: DOMRect } {
  const $pos = view.state.doc.resolve(inside);
  let [low, high] = [0, $pos.parent.childCount - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (boxAt(view, $pos.posAtIndex(middle)).top <= y) low = middle;
    else high = middle - 1;
  }
  const pos = $pos.posAtIndex(low);
  return { pos, box: boxAt(view, pos) };
}

function gapNear(view: EditorView, sibling: number, y: number): { pos: number; line: DOMRect } {
  const { pos, box } = childLevelWith(view, sibling, y);
  const isBelow = y > box.top + box.height / 2;
  return {
    pos: isBelow ? pos + (view.state.doc.nodeAt(pos)?.nodeSize ?? 0) : pos,
    line: new DOMRect(box.left, isBelow ? box.bottom + 2 : box.top - 5, box.width),
  };
}

/**
 * Drags the block that holds the selection, which follows it through other people's edits. Pointer events work by
 * touch too, and code editors do not swallow them. A press that never moves is a click.
 */
export function dragCurrentBlock(editor: Editor, press: PointerEvent, onClick: () => void): void {
  const { view } = editor;
  const line = Object.assign(document.createElement('div'), { className: 'page-drop-line' });
  const listening = new AbortController();
  const { signal } = listening;
  let y = press.clientY;

  function follow(): void {
    const block = signal.aborted || editor.isDestroyed ? null : currentBlock(editor);
    if (!block) return;
    const overshoot = Math.min(0, y - EDGE) + Math.max(0, y - innerHeight + EDGE);
    view.dom.closest('main')?.scrollBy(0, overshoot / 3);
    const { left, top, width } = gapNear(view, block.pos, y).line;
    Object.assign(line.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
    requestAnimationFrame(follow);
  }

  function move(event: PointerEvent): void {
    y = event.clientY;
    if (line.isConnected || Math.abs(y - press.clientY) < 5) return;
    document.body.append(line);
    follow();
  }

  function cancel(): void {
    listening.abort();
    line.remove();
  }

  function drop(): void {
    const wasDragged = line.isConnected;
    cancel();
    const block = currentBlock(editor);
    if (!wasDragged) onClick();
    else if (block) moveBlock(editor, block, gapNear(view, block.pos, y).pos);
  }

  addEventListener('pointermove', move, { signal });
  addEventListener('pointerup', drop, { signal });
  addEventListener('pointercancel', cancel, { signal });
  addEventListener('keydown', (event) => event.key === 'Escape' && cancel(), { signal });
}
