import type {} from 'mdast-util-math';
import { attribute, type Mapping } from '../mapping';
import { atomNode } from './atom';

export const math: Mapping = {
  extensions: [
    atomNode('blockMath', 'block', { latex: '' }),
    atomNode('inlineMath', 'inline', { latex: '' }),
  ],
  read: {
    math: (node) => (node.meta ? undefined : { type: 'blockMath', attrs: { latex: node.value } }),
    inlineMath: (node) => ({ type: 'inlineMath', attrs: { latex: node.value } }),
  },
  write: {
    blockMath: (node) => ({ type: 'math', value: attribute(node, 'latex') }),
    inlineMath: (node) => {
      const value = attribute(node, 'latex').trim().replaceAll('\n', ' ');
      return value ? { type: 'inlineMath', value } : undefined;
    },
  },
};
