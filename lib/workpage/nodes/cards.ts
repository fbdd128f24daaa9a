import { attribute, type Mapping } from '../mapping';
import { atomNode } from './atom';

/** A block that is nothing but the text fields of its fence. */
function card(name: string, language: string, keys: string[]): Mapping {
  const defaults = Object.fromEntries(keys.map((key) => [key, '']));
  return {
    extensions: [atomNode(name, 'block', defaults)],
    read: {
      code: (node, reader) => {
        const fields = node.lang === language && reader.fields(node.value, keys);
        return fields ? { type: name, attrs: { ...defaults, ...fields } } : undefined;
      },
    },
    write: {
      [name]: (node, writer) =>
        writer.fence(language, Object.fromEntries(keys.map((key) => [key, attribute(node, key)]))),
    },
  };
}

export const linkCard = card('linkCard', 'vance-link', ['href', 'title', 'description']);
export const embed = card('embed', 'vance-embed', ['uri']);
export const tableOfContents = card('tableOfContents', 'vance-toc', []);
