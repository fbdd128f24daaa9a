import type { Editor } from '@tiptap/core';
import { Extension } from '@tiptap/core';
import type { Node } from '@tiptap/pm/model';
import { Plugin, Selection } from '@tiptap/pm/state';
import {
  absolutePositionToRelativePosition,
  getRelativeSelection,
  type RelativeSelection,
  relativePositionToAbsolutePosition,
  ySyncPlugin,
  ySyncPluginKey,
} from '@tiptap/y-tiptap';
import type * as Y from 'yjs';
import type { Session } from '@/components/live/session';
import { treeOf } from '@/lib/live/layout';
import { noteMove } from '@/lib/live/moves';
import { elementsOf } from '@/lib/live/tree';
import { bindingOf } from './binding';
import { followKeptWords } from './follow-kept-words';
import { holdsUnknown, mendTree } from './mend-tree';
import { namedCursors } from './named-cursors';

/** Draws the page. Called once the node views can mount, so that a long page is drawn once and not three times. */
export function showSharedText(editor: Editor): void {
  bindingOf(editor)._forceRerender();
}

/** Finds `pos` again after a wait, whatever anybody has typed meanwhile. */
export function bookmark(editor: Editor, pos: number): () => number {
  const { doc, type, mapping } = bindingOf(editor);
  const mark = absolutePositionToRelativePosition(pos, type, mapping);
  return () => relativePositionToAbsolutePosition(doc, type, mark, mapping) ?? editor.state.selection.from;
}

/** Calls `move`, and notes which top-level blocks it made anew, so that the server can tell if they arrive twice. */
export function notingMoves<Result>(editor: Editor, move: () => Result): Result {
  const { doc, type, mapping } = bindingOf(editor);
  const before = new Map(elementsOf(type).map((element) => [mapping.get(element), element]));
  const result = move();
  for (const element of elementsOf(type)) {
    const old = before.get(mapping.get(element));
    if (old?._item?.deleted) noteMove(doc, old, element);
  }
  return result;
}

/**
 * Puts the caret back on undo. The library's own undo plugin does too, but it destroys the undo manager whenever
 * a plugin is added, and ours belongs to the session.
 */
function caretHistory(undoManager: Y.UndoManager): Plugin {
  let before: RelativeSelection | null = null;
  return new Plugin({
    filterTransaction(tr, state) {
      // This is the last moment at which the editor and the shared tree both show the old text.
      const isLocalEdit = tr.docChanged && !tr.getMeta(ySyncPluginKey) && !tr.getMeta('appendedTransaction');
      if (isLocalEdit) before ??= getRelativeSelection(bindingOf({ state }), state);
      return true;
    },
    view(view) {
      const remember = ({ stackItem }: { stackItem: { meta: Map<unknown, unknown> } }) => {
        const binding = bindingOf(view);
        stackItem.meta.set(binding, before ?? binding.beforeTransactionSelection);
      };
      undoManager.on('stack-item-added', remember);
      return {
        update() {
          before = null;
        },
        destroy: () => undoManager.off('stack-item-added', remember),
      };
    },
  });
}

/** An undo or redo must be seen, even when the caret or the screen has left its place since. */
function showChange({ view, state: { doc, tr, selection } }: Editor, before: Node): void {
  const start = before.content.findDiffStart(doc.content);
  if (start === null) return;
  const $end = doc.resolve(Math.max(start, before.content.findDiffEnd(doc.content)?.b ?? 0));
  const caret = selection.$head.index(0);
  const isBeside = caret >= doc.resolve(start).index(0) - 1 && caret <= $end.index(0) + 1;
  view.dispatch((isBeside ? tr : tr.setSelection(Selection.near($end, -1))).scrollIntoView());
}

/** The library would scroll to the caret after each of these, which lays the page out and takes it from under the reader. */
function isOthersEdit({ state }: Pick<Editor, 'state'>): boolean {
  const sync = ySyncPluginKey.getState(state);
  return sync?.isChangeOrigin === true && !sync.isUndoRedoOperation;
}

/** The editor is locked while the tree holds something that it cannot show. What it does not know is never deleted. */
export function dealWithInvalidTree(editor: Editor): void {
  if (editor.isDestroyed || !bindingOf(editor).invalidContentError) return;
  const { doc, readOnly, end } = editor.storage.page.live();
  if (holdsUnknown(editor.schema, treeOf(doc))) end('schema');
  else if (!readOnly) doc.transact(() => mendTree(editor.schema.topNodeType, treeOf(doc)));
}

export function collaboration(session: Session): Extension {
  const { doc, undoManager } = session;
  return Extension.create({
    name: 'collaboration',
    priority: 1000,
    addProseMirrorPlugins() {
      undoManager.addTrackedOrigin(ySyncPluginKey);
      const { editor } = this;
      return [
        // Commands go through even when the view is not editable.
        new Plugin({
          filterTransaction: (tr) =>
            !tr.docChanged || !!tr.getMeta(ySyncPluginKey) || !editor.storage.page.live().readOnly,
        }),
        ySyncPlugin(treeOf(doc), {
          mapping: new Map(),
          onInvalidContent: () => queueMicrotask(() => dealWithInvalidTree(editor)),
        }),
        new Plugin({ props: { handleScrollToSelection: isOthersEdit } }),
        caretHistory(undoManager),
        followKeptWords(doc),
        namedCursors(session.awareness),
      ];
    },
    addKeyboardShortcuts() {
      const step = (direction: 'undo' | 'redo') => () => {
        const before = this.editor.state.doc;
        undoManager[direction]();
        showChange(this.editor, before);
        return true;
      };
      return { 'Mod-z': step('undo'), 'Mod-y': step('redo'), 'Shift-Mod-z': step('redo') };
    },
  });
}
