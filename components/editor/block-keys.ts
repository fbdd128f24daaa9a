import { type Editor, Extension } from '@tiptap/core';
import { NodeSelection, Plugin } from '@tiptap/pm/state';
import { type Block, currentBlock, duplicateBlock, nudgeBlock, startLineAt } from './block-actions';

function onBlock(action: (editor: Editor, block: Block) => boolean) {
  return ({ editor }: { editor: Editor }): boolean => {
    const block = currentBlock(editor);
    return block !== null && action(editor, block);
  };
}

export const BlockKeys = Extension.create({
  name: 'blockKeys',
  addProseMirrorPlugins() {
    const { editor } = this;
    // A stray letter must not replace a selected block, so it starts a line below.
    function handleTextInput(_view: unknown, _from: number, _to: number, text: string): boolean {
      const { selection } = editor.state;
      if (!(selection instanceof NodeSelection) || selection.node.isInline) return false;
      startLineAt(editor, selection.to);
      editor.view.dispatch(editor.state.tr.insertText(text));
      return true;
    }
    return [new Plugin({ props: { handleTextInput } })];
  },
  addKeyboardShortcuts: () => ({
    'Mod-d': onBlock(duplicateBlock),
    'Mod-Shift-ArrowUp': onBlock((editor, block) => nudgeBlock(editor, block, 'up')),
    'Mod-Shift-ArrowDown': onBlock((editor, block) => nudgeBlock(editor, block, 'down')),
    'Mod-/': onBlock((editor) => {
      editor.storage.page.question.set({ about: 'block' });
      return true;
    }),
    Escape: onBlock(({ state, view }, { pos }) => {
      // A second Escape leaves the page, so that Tab is never trapped in a list or a table.
      if (state.selection instanceof NodeSelection) view.dom.blur();
      else view.dispatch(state.tr.setSelection(NodeSelection.create(state.doc, pos)));
      return true;
    }),
  }),
});
