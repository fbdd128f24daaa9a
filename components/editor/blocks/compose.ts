import type { Editor } from '@tiptap/core';
import { focusCode } from '@/components/code/focus';
import type { ComposeFence } from '@/lib/live/layout';
import { insertBlock } from '../block-actions';
import { enterCode, selectedCompose } from './compose-moves';
import { fromClipboard, newCompose } from './compose-text';
import { composeView } from './compose-view';
import { schemaNode } from './from-schema';

export function insertCompose(editor: Editor, fence: ComposeFence): void {
  const node = newCompose(editor, editor.state.selection.from, fence);
  insertBlock(editor, node);
  focusCode(node.attrs.id, 'end');
}

export const Compose = schemaNode('compose').extend({
  addNodeView: () => composeView,
  parseHTML() {
    return [fromClipboard(() => this.editor?.storage.page.live().doc)];
  },
  addKeyboardShortcuts: () => ({
    ArrowUp: ({ editor }) => enterCode(editor, 'up'),
    ArrowDown: ({ editor }) => enterCode(editor, 'down'),
    ArrowLeft: ({ editor }) => enterCode(editor, 'left'),
    ArrowRight: ({ editor }) => enterCode(editor, 'right'),
    Enter({ editor }) {
      const id = selectedCompose(editor.state.selection);
      if (id) focusCode(id, 'end');
      return id !== null;
    },
  }),
});
