import { type Editor, Extension } from '@tiptap/core';
import { NodeSelection, Plugin } from '@tiptap/pm/state';

interface Field {
  name: string;
  label: string;
  /** In a fixed-width font, and it may take several lines. */
  code?: boolean;
  /** A node that is left without it is removed. */
  needed?: boolean;
}

const latex: Field = { name: 'latex', label: 'Formula in TeX', code: true, needed: true };

/** The nodes that are edited in a small form. */
export const nodeFields: Record<string, Field[]> = {
  inlineMath: [latex],
  blockMath: [latex],
  rawInline: [{ name: 'source', label: 'Markdown source', code: true, needed: true }],
  image: [{ name: 'alt', label: 'Description, for those who cannot see the image' }],
  linkCard: [
    { name: 'href', label: 'Address', needed: true },
    { name: 'title', label: 'Title' },
    { name: 'description', label: 'Description' },
  ],
};

export function editFieldsAt(editor: Editor, pos: number): boolean {
  const node = editor.state.doc.nodeAt(pos);
  if (!node || !nodeFields[node.type.name] || !editor.isEditable) return false;
  editor.commands.setNodeSelection(pos);
  editor.storage.page.question.set({ about: 'fields' });
  return true;
}

export const EditFields = Extension.create({
  name: 'editFields',
  priority: 200,
  addKeyboardShortcuts: () => ({
    Enter: ({ editor }) =>
      editor.state.selection instanceof NodeSelection && editFieldsAt(editor, editor.state.selection.from),
  }),
  addProseMirrorPlugins() {
    const { editor } = this;
    return [
      new Plugin({
        props: {
          // One click on an image only selects it, to be copied or deleted.
          handleClickOn: (_view, _at, node, pos) => node.type.name !== 'image' && editFieldsAt(editor, pos),
          handleDoubleClickOn: (_view, _at, _node, pos) => editFieldsAt(editor, pos),
        },
      }),
    ];
  },
});
