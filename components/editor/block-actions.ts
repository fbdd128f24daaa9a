import type { Editor } from '@tiptap/core';
import type { Node, ResolvedPos } from '@tiptap/pm/model';
import { NodeSelection, Selection, TextSelection, type Transaction } from '@tiptap/pm/state';
import { copyOf } from './blocks/compose-text';
import { notingMoves } from './collaboration';

/** What the handle moves: a list item, or else a block at the top level. */
export interface Block {
  node: Node;
  pos: number;
}

export const isListItem = (node: Node): boolean => node.type.name.endsWith('Item');

function blockAround($pos: ResolvedPos): Block | null {
  for (let depth = $pos.depth; depth > 0; depth--) {
    const node = $pos.node(depth);
    if (depth === 1 || isListItem(node)) return { node, pos: $pos.before(depth) };
  }
  return null;
}

export function blockAt(doc: Node, pos: number): Block | null {
  const $pos = doc.resolve(pos);
  const node = $pos.nodeAfter;
  return node && ($pos.depth === 0 || isListItem(node)) ? { node, pos } : blockAround($pos);
}

export function currentBlock({ state }: Editor): Block | null {
  return blockAt(state.doc, state.selection.from);
}

/** The caret goes to the end of a block's text; a block without text is selected whole. */
export function selectBlock(tr: Transaction, { node, pos }: Block): Transaction {
  return tr.setSelection(
    node.isAtom
      ? NodeSelection.create(tr.doc, pos)
      : Selection.near(tr.doc.resolve(pos + node.nodeSize - 1), -1),
  );
}

/** Each action is a step of its own in the undo history, however soon it follows the last. */
function apply(editor: Editor, tr: Transaction): true {
  const { undoManager } = editor.storage.page.live();
  undoManager.stopCapturing();
  editor.view.dispatch(tr.scrollIntoView());
  undoManager.stopCapturing();
  editor.view.focus();
  return true;
}

export function duplicateBlock(editor: Editor, { node, pos }: Block): boolean {
  const copy = { node: copyOf(editor.storage.page.live().doc, node), pos: pos + node.nodeSize };
  return apply(editor, selectBlock(editor.state.tr.insert(copy.pos, copy.node), copy));
}

export function deleteBlock(editor: Editor, { node, pos }: Block): boolean {
  const tr = editor.state.tr.deleteRange(pos, pos + node.nodeSize);
  return apply(editor, tr.setSelection(Selection.near(tr.doc.resolve(tr.mapping.map(pos)), -1)));
}

/** `to` is a position between the block's siblings. */
export function moveBlock(editor: Editor, { node, pos }: Block, to: number): boolean {
  const end = pos + node.nodeSize;
  if (to >= pos && to <= end) return false;
  const { tr, selection } = editor.state;
  const landed = to < pos ? to : to - node.nodeSize;
  tr.delete(pos, end).insert(landed, node);
  const holdsCaret = selection instanceof TextSelection && selection.from > pos && selection.to < end;
  if (holdsCaret) tr.setSelection(TextSelection.create(tr.doc, selection.head - pos + landed));
  else selectBlock(tr, { node, pos: landed });
  return notingMoves(editor, () => apply(editor, tr));
}

export function nudgeBlock(editor: Editor, block: Block, direction: 'up' | 'down'): boolean {
  const { doc } = editor.state;
  const end = block.pos + block.node.nodeSize;
  const to =
    direction === 'up'
      ? block.pos - (doc.resolve(block.pos).nodeBefore?.nodeSize ?? 0)
      : end + (doc.resolve(end).nodeAfter?.nodeSize ?? 0);
  moveBlock(editor, block, to);
  return true;
}

/** Puts the caret in an empty line at `pos`, which is made unless the block before is one. */
export function startLineAt(editor: Editor, pos: number): void {
  const { tr, doc, schema } = editor.state;
  const $pos = doc.resolve(pos);
  const before = $pos.nodeBefore;
  if (before?.type.name === 'paragraph' && before.childCount === 0) {
    tr.setSelection(TextSelection.create(doc, pos - 1));
  } else {
    const line = before && isListItem(before) ? before.type.createAndFill() : schema.node('paragraph');
    if (line) selectBlock(tr.insert(pos, line), { node: line, pos });
  }
  apply(editor, tr);
}

/** Puts a block in place of the caret's empty line, or after its line. Gives its position. */
export function insertBlock(editor: Editor, node: Node): number {
  const { tr, selection } = editor.state;
  const { $to } = selection;
  let depth = $to.parent.isTextblock ? $to.depth - 1 : $to.depth;
  while (
    depth > 0 &&
    !$to.node(depth).canReplaceWith($to.indexAfter(depth), $to.indexAfter(depth), node.type)
  ) {
    depth--;
  }
  const index = $to.index(depth);
  const takesLine =
    depth === $to.depth - 1 &&
    $to.parent.content.size === 0 &&
    $to.node(depth).canReplaceWith(index, index + 1, node.type);
  const end = $to.after(depth + 1);
  const pos = takesLine ? $to.before() : end;
  tr.replaceWith(pos, end, node);
  apply(
    editor,
    tr.setSelection(
      node.isAtom ? NodeSelection.create(tr.doc, pos) : Selection.near(tr.doc.resolve(pos + 1)),
    ),
  );
  return pos;
}
