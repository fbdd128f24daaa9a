import { Node } from '@tiptap/core';
import { attribute, type Mapping, plainText } from '../mapping';
import { atomNode } from './atom';

const RawBlock = Node.create({
  name: 'rawBlock',
  group: 'block',
  content: 'text*',
  marks: '',
  code: true,
  defining: true,
  // Ahead of the code block, which takes any <pre>.
  parseHTML: () => [{ tag: 'pre[data-type="rawBlock"]', preserveWhitespace: 'full', priority: 60 }],
  renderHTML: () => ['pre', { 'data-type': 'rawBlock' }, ['code', 0]],
});

const RawInline = atomNode('rawInline', 'inline', { source: '' }).extend({
  renderHTML: ({ node, HTMLAttributes }) => [
    'span',
    { ...HTMLAttributes, 'data-type': 'rawInline' },
    String(node.attrs.source),
  ],
});

/** Markdown that no other mapping reads: HTML, footnotes, link definitions, unknown fences. */
export const raw: Mapping = {
  extensions: [RawBlock, RawInline],
  write: {
    rawBlock: (node) => {
      const value = plainText(node)
        .replace(/^\s*\n/, '')
        .trimEnd();
      return value ? { type: 'html', value } : undefined;
    },
    rawInline: (node) => ({ type: 'html', value: attribute(node, 'source') }),
  },
};
