import type { Editor } from '@tiptap/core';
import { focusCode } from '@/components/code/focus';
import { ComposeBlock } from '@/components/compose/compose-block';
import type { ComposeFence } from '@/lib/live/layout';
import { insertBlock } from '../block-actions';
import { enterCode, leaveCode, moveOn, selectedCompose } from './compose-moves';
import { fromClipboard, newCompose } from './compose-text';
import { schemaNode } from './from-schema';
import { reactView, type ViewProps } from './react-view';

export function insertCompose(editor: Editor, fence: ComposeFence): void {
  const node = newCompose(editor, editor.state.selection.from, fence);
  insertBlock(editor, node);
  focusCode(node.attrs.id, 'end');
}

function ComposeView({ editor, node, getPos }: ViewProps) {
  function at(act: (pos: number) => void): void {
    const pos = getPos();
    if (pos !== undefined) act(pos);
  }
  function becomeLine(pos: number): void {
    editor
      .chain()
      .insertContentAt({ from: pos, to: pos + 1 }, { type: 'paragraph' })
      .run();
    editor.view.focus();
  }
  return (
    <div data-controls>
      {/* ProseMirror hands a view on to the next block of its type when blocks move. */}
      <ComposeBlock
        key={node.attrs.id}
        id={node.attrs.id}
        onLeave={(direction) => at((pos) => leaveCode(editor, pos, direction))}
        onAdvance={() => at((pos) => moveOn(editor, pos))}
        onRemove={() => at(becomeLine)}
      />
    </div>
  );
}

export const Compose = schemaNode('compose').extend({
  addNodeView: () => reactView(ComposeView),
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
