import { attribute, type Mapping } from '../mapping';
import { containerNode } from './container';

export const severities = ['info', 'warn', 'error', 'success', 'note'] as const;
export type Severity = (typeof severities)[number];

export const callout: Mapping = {
  extensions: [containerNode('callout', { severity: 'info', title: '' })],
  read: {
    code: (node, reader) => {
      const fields =
        node.lang === 'vance-callout' && reader.fields(node.value, ['severity', 'title', 'body']);
      if (!fields) return undefined;
      const { severity = 'info', title = '', body = '' } = fields;
      if (!severities.includes(severity as Severity)) return undefined;
      return { type: 'callout', attrs: { severity, title }, content: reader.markdown(body) };
    },
  },
  write: {
    callout: (node, writer) =>
      writer.fence('vance-callout', {
        severity: attribute(node, 'severity'),
        title: attribute(node, 'title'),
        body: writer.markdown(node.content),
      }),
  },
};
