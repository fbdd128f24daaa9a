import { Image } from '@tiptap/extension-image';
import { attribute, type Mapping, type PageNode } from '../mapping';
import { dataAttributes } from './data-attributes';

function imageNode(
  alt: string | null | undefined,
  target: { url: string; title?: string | null | undefined },
): PageNode {
  return { type: 'image', attrs: { src: target.url, alt: alt || null, title: target.title ?? null } };
}

export const image: Mapping = {
  extensions: [
    Image.extend({
      addAttributes() {
        // `href` is where the image links to.
        return { ...this.parent?.(), ...dataAttributes({ href: '' }) };
      },
    }).configure({ inline: true, allowBase64: true }),
  ],
  read: {
    image: (node) => imageNode(node.alt, node),
    imageReference: (node, reader) => {
      const target = reader.definition(node.identifier);
      return target && imageNode(node.alt, target);
    },
  },
  write: {
    image: (node) => ({
      type: 'image',
      url: attribute(node, 'src'),
      alt: attribute(node, 'alt'),
      title: attribute(node, 'title'),
    }),
  },
};
