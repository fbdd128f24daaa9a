import { CodeBlock } from '@tiptap/extension-code-block';
import { attribute, type Mapping, plainText, textContent } from '../mapping';

export const code: Mapping = {
  extensions: [
    CodeBlock.extend({
      addAttributes() {
        // `meta` is whatever follows the language on the fence's first line.
        return { ...this.parent?.(), meta: { default: null, rendered: false } };
      },
    }),
  ],
  read: {
    code: (node) =>
      node.lang?.startsWith('vance-')
        ? undefined
        : {
            type: 'codeBlock',
            attrs: { language: node.lang ?? null, meta: node.meta ?? null },
            content: textContent(node.value),
          },
  },
  write: {
    codeBlock: (node) => ({
      type: 'code',
      lang: attribute(node, 'language'),
      meta: attribute(node, 'meta'),
      value: plainText(node),
    }),
  },
};
