import type { Editor } from '@tiptap/core';
import { NodeSelection, Selection } from '@tiptap/pm/state';
import { type Edge, focusCode } from '@/components/code/focus';
import { startLineAt } from '../block-actions';
import { isCompose } from './compose-text';

type Direction = 'up' | 'down' | 'left' | 'right';

/** The id of the compose block that is selected, if one is. */
export function selectedCompose(selection: Selection | null): string | null {
  return selection instanceof NodeSelection && isCompose(selection.node) ? selection.node.attrs.id : null;
}

function goTo({ view, state }: Editor, selection: Selection, edge: Edge): void {
  const id = selectedCompose(selection);
  view.dispatch(state.tr.setSelection(selection).scrollIntoView());
  if (id) focusCode(id, edge);
  else view.focus();
}

/** An arrow key at the edge of a line of prose goes on into the code beside it. */
export function enterCode(editor: Editor, direction: Direction): boolean {
  const { doc, selection } = editor.state;
  const { $head } = selection;
  if (!selection.empty || !$head.parent.isTextblock) return false;
  const forward = direction === 'down' || direction === 'right';
  const next = Selection.findFrom(doc.resolve(forward ? $head.after() : $head.before()), forward ? 1 : -1);
  if (!next || !selectedCompose(next) || !editor.view.endOfTextblock(direction)) return false;
  goTo(editor, next, forward ? 'start' : 'end');
  return true;
}

export function leaveCode(editor: Editor, pos: number, direction: 'up' | 'down' | 'escape'): void {
  const { doc, tr } = editor.state;
  if (direction === 'escape') {
    editor.view.dispatch(tr.setSelection(NodeSelection.create(doc, pos)));
    editor.view.focus();
    return;
  }
  const forward = direction === 'down';
  const next = Selection.findFrom(doc.resolve(forward ? pos + 1 : pos), forward ? 1 : -1);
  if (next) goTo(editor, next, forward ? 'start' : 'end');
  else if (forward) startLineAt(editor, pos + 1);
  else editor.storage.page.focusTitle();
}

/** After a run the caret skips prose, where Shift+Enter would break a line, so that a page can be run key by key. */
export function moveOn(editor: Editor, pos: number): void {
  const { doc } = editor.state;
  let next: number | undefined;
  doc.nodesBetween(pos + 1, doc.content.size, (node, at) => {
    if (isCompose(node)) next ??= at;
    return next === undefined && !node.isTextblock;
  });
  if (next === undefined) leaveCode(editor, pos, 'down');
  else goTo(editor, NodeSelection.create(doc, next), 'passing');
}
