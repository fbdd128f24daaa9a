import { Node } from '@tiptap/core';
import { dataAttributes } from './data-attributes';

/** A block that holds other blocks, with text attributes. The editor adds its view. */
export function containerNode(name: string, defaults: Record<string, string>): Node {
  return Node.create({
    name,
    group: 'block',
    content: 'block+',
    defining: true,
    addAttributes: () => dataAttributes(defaults),
    parseHTML: () => [{ tag: `div[data-type="${name}"]` }],
    renderHTML: ({ HTMLAttributes }) => ['div', { ...HTMLAttributes, 'data-type': name }, 0],
  });
}
