import { getSchema } from '@tiptap/core';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { treeOf } from '@/lib/live/layout';
import { pageExtensions } from '@/lib/workpage/schema';
import { holdsUnknown, mendTree } from './mend-tree';

const schema = getSchema(pageExtensions);

function element(name: string, ...children: (Y.XmlElement | string)[]) {
  const made = new Y.XmlElement(name);
  made.push(children.map((child) => (typeof child === 'string' ? new Y.XmlText(child) : child)));
  return made;
}

function treeWith(...blocks: Y.XmlElement[]) {
  const tree = treeOf(new Y.Doc());
  tree.push(blocks);
  return tree;
}

test('a page whose only list lost all its items becomes an empty line', () => {
  const tree = treeWith(element('bulletList'));
  mendTree(schema.topNodeType, tree);
  expect(tree.toString()).toBe('<paragraph></paragraph>');
});

test('an item that lost its first line keeps the rest', () => {
  const tree = treeWith(
    element('bulletList', element('listItem', element('codeBlock', 'kept'))),
    element('compose'),
  );
  mendTree(schema.topNodeType, tree);
  expect(tree.toString()).toBe(
    '<bulletlist><listitem><paragraph></paragraph><codeblock>kept</codeblock></listitem></bulletlist><compose></compose>',
  );
});

test('tells content of a newer editor from a broken tree', () => {
  expect(holdsUnknown(schema, treeWith(element('bulletList')))).toBe(false);
  expect(holdsUnknown(schema, treeWith(element('blockquote', element('hologram'))))).toBe(true);
});
