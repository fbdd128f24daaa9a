import { Extension } from '@tiptap/core';
import { Plugin } from '@tiptap/pm/state';
import { Decoration, DecorationSet } from '@tiptap/pm/view';

/** A hint in the empty block that holds the caret. */
export const Placeholder = Extension.create({
  name: 'placeholder',
  addProseMirrorPlugins: () => [
    new Plugin({
      props: {
        decorations({ doc, selection: { $from, empty } }) {
          const { parent } = $from;
          if (!empty || $from.depth !== 1 || parent.type.name !== 'paragraph' || parent.childCount > 0)
            return null;
          const hint = Decoration.node($from.before(), $from.after(), {
            'data-placeholder': 'Write, or type / for blocks and code',
          });
          return DecorationSet.create(doc, [hint]);
        },
      },
    }),
  ],
});
