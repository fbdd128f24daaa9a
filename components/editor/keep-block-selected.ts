import { Extension } from '@tiptap/core';
import { NodeSelection, Plugin } from '@tiptap/pm/state';

/**
 * When something is redrawn inside a selected block with no text beside it, Chrome collapses its selection to the gap
 * there. Keys and clicks reach a gap by other ways, so this one is nobody's wish.
 */
export const KeepBlockSelected = Extension.create({
  name: 'keepBlockSelected',
  // Ahead of the gap cursor.
  priority: 101,
  addProseMirrorPlugins: () => [
    new Plugin({
      props: {
        createSelectionBetween({ state: { selection } }, $anchor, { pos }) {
          const isAtItsEdge = $anchor.pos === pos && (pos === selection.from || pos === selection.to);
          return selection instanceof NodeSelection && selection.node.isBlock && isAtItsEdge
            ? selection
            : null;
        },
      },
    }),
  ],
});
