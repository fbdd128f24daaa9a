import type { Mapping } from '../mapping';
import { atomNode } from './atom';

/** Holds only an id. Its text lives beside the tree, and ../fences.ts reads and writes its fence. */
export const compose: Mapping = { extensions: [atomNode('compose', 'top', { id: '' })] };
