import { Blockquote } from '@tiptap/extension-blockquote';
import { Document } from '@tiptap/extension-document';
import { HardBreak } from '@tiptap/extension-hard-break';
import { Heading } from '@tiptap/extension-heading';
import { HorizontalRule } from '@tiptap/extension-horizontal-rule';
import { Paragraph } from '@tiptap/extension-paragraph';
import { Text } from '@tiptap/extension-text';
import type { BlockContent, Heading as MdastHeading } from 'mdast';
import { keepAlertMarker } from '../alert';
import type { Mapping } from '../mapping';

/** Nodes of the group `top` cannot be nested in a list, quote or toggle. */
const Page = Document.extend({ content: '(block | top)+' });

export const prose: Mapping = {
  extensions: [Page, Paragraph, Text, Heading, Blockquote, HorizontalRule, HardBreak],
  read: {
    paragraph: (node, reader) => ({ type: 'paragraph', content: reader.inline(node.children) }),
    heading: (node, reader) => ({
      type: 'heading',
      attrs: { level: node.depth },
      content: reader.inline(node.children),
    }),
    blockquote: (node, reader) => ({ type: 'blockquote', content: reader.blocks(node.children) }),
    thematicBreak: () => ({ type: 'horizontalRule' }),
    break: () => ({ type: 'hardBreak' }),
  },
  write: {
    paragraph: (node, writer) => {
      const children = writer.inline(node.content);
      return children.length > 0 ? { type: 'paragraph', children } : undefined;
    },
    heading: (node, writer) => ({
      type: 'heading',
      depth: Math.min(Math.max(Number(node.attrs?.level) || 1, 1), 6) as MdastHeading['depth'],
      children: writer.inline(node.content),
    }),
    blockquote: (node, writer) => ({
      type: 'blockquote',
      children: keepAlertMarker(writer.blocks(node.content) as BlockContent[]),
    }),
    horizontalRule: () => ({ type: 'thematicBreak' }),
    hardBreak: () => ({ type: 'break' }),
  },
};
