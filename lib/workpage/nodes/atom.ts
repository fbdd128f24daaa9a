import { Node } from '@tiptap/core';
import { dataAttributes } from './data-attributes';

/** A node with no editable content, described wholly by text attributes. The editor adds its view. */
export function atomNode(
  name: string,
  group: 'block' | 'inline' | 'top',
  defaults: Record<string, string>,
): Node {
  const tag = group === 'inline' ? 'span' : 'div';
  return Node.create({
    name,
    group,
    inline: group === 'inline',
    atom: true,
    addAttributes: () => dataAttributes(defaults),
    parseHTML: () => [{ tag: `${tag}[data-type="${name}"]` }],
    renderHTML: ({ HTMLAttributes }) => [tag, { ...HTMLAttributes, 'data-type': name }],
  });
}
