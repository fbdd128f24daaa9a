import { attribute, type Mapping } from '../mapping';
import { containerNode } from './container';

export const toggle: Mapping = {
  extensions: [containerNode('toggle', { summary: '' })],
  read: {
    code: (node, reader) => {
      const fields = node.lang === 'vance-toggle' && reader.fields(node.value, ['summary', 'body']);
      if (!fields) return undefined;
      return {
        type: 'toggle',
        attrs: { summary: fields.summary ?? '' },
        content: reader.markdown(fields.body ?? ''),
      };
    },
  },
  write: {
    toggle: (node, writer) =>
      writer.fence('vance-toggle', {
        summary: attribute(node, 'summary'),
        body: writer.markdown(node.content),
      }),
  },
};
