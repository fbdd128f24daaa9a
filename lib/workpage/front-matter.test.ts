import { expect, test } from 'vitest';
import { headOf, readFrontMatter, setFrontMatter } from './front-matter';

test('setting fields keeps every other line, and the comment beside the value', () => {
  const page =
    '\uFEFF---\r\n$meta: {kind:   workpage}\r\ntitle: Old # mine\r\nparams:\r\n  a: 1\r\nicon: x\r\n---\r\nBody';
  expect(setFrontMatter(page, { title: 'New: one', params: undefined, variables: true })).toBe(
    '\uFEFF---\r\n$meta: {kind:   workpage}\r\ntitle: "New: one" # mine\r\nicon: x\r\nvariables: true\r\n---\r\nBody',
  );
});

test.each(['', 'Body\n', '---\n---\n', '---\n{icon: x}\n---\n', '---\ntitle:\nicon: x\n---'])(
  'a title can be set on %j',
  (page) => {
    for (const title of ['Plain', '007', 'a\n---\nb']) {
      expect(readFrontMatter(setFrontMatter(page, { title }))).toEqual({ ...readFrontMatter(page), title });
    }
  },
);

test('invalid front matter has no fields, and is kept', () => {
  for (const page of ['---\ntitle: [\n---\n', '---\na: &a [*a]\n---\n']) {
    expect([readFrontMatter(page), headOf(page)]).toEqual([{}, page]);
  }
});

test('a page that starts with a rule has no front matter', () => {
  expect(headOf('---\nSome words\n---\n')).toBe('');
});

test.each(['\n', '\r\n', '\r'])('front matter is read with any line end (%j)', (lineEnd) => {
  expect(readFrontMatter('---\n# note\ntitle: T\n---\nBody'.replaceAll('\n', lineEnd))).toEqual({
    title: 'T',
  });
});
