import { expect, test } from 'vitest';
import { parseTree } from './tree';

test('YAML and JSON give the same tree', () => {
  const tree = [{ text: '007', children: [{ text: 'leaf', children: [] }] }];
  expect(parseTree('items:\r\n  - text: 007\r\n    children: [leaf]\r\n')).toEqual(tree);
  expect(parseTree(JSON.stringify({ items: tree }))).toEqual(tree);
});

test('a mistake is named with its place', () => {
  expect(() => parseTree('')).toThrow(/needs a list under "items"/);
  expect(() => parseTree('items: [{text: a, children: [{title: b}]}]')).toThrow(
    /items\[0\].children\[0\].text/,
  );
});
