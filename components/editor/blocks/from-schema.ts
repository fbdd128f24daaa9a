import { Mark, Node } from '@tiptap/core';
import { pageExtensions } from '@/lib/workpage/schema';

export function schemaNode(name: string): Node {
  const found = pageExtensions.find((extension) => extension.name === name);
  if (!(found instanceof Node)) throw new Error(`A page has no node named ${name}.`);
  return found;
}

export function schemaMark(name: string): Mark {
  const found = pageExtensions.find((extension) => extension.name === name);
  if (!(found instanceof Mark)) throw new Error(`A page has no mark named ${name}.`);
  return found;
}
