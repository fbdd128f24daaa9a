import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { documentMeant, missingFile, withImport } from './missing-file';

test.each([
  ["FileNotFoundError: [Errno 2] No such file or directory: './a b.csv'", 'a b.csv'],
  ["Error: ENOENT: no such file or directory, open 'a.csv'", 'a.csv'],
  ["Warning in file(file) :\n  cannot open file 'in/a.csv': No such file or directory", 'in/a.csv'],
  ["cat: 'a b.csv': No such file or directory", 'a b.csv'],
  ['cat: ../a.csv: No such file or directory', undefined],
])('the file missed in %j', (log, path) => expect(missingFile({ log })).toBe(path));

test('a document is meant only when no other fits as well', () => {
  const documents = ['app/2025/a.csv', 'app/2026/a.csv', 'app/assets/b.csv', 'other/b.csv'];
  const meant = ['a.csv', '2026/a.csv', 'b.csv'].map((path) => documentMeant(path, 'app', documents));
  expect(meant).toEqual([undefined, 'app/2026/a.csv', 'app/assets/b.csv']);
});

test.each([
  '',
  'import: []',
  'import: [{from: x, to: y}]',
  'import:\n- from: x\n  to: y',
  'import:\n  - from: x\n    to: y\ntitle: T',
])('an import is added once to %j', (imports) => {
  const [settings, entry] = [`branch: 1.10 # kept\n${imports}`, { from: 'vance:a', to: 'a: b' }];
  const mended = withImport(settings, entry)!;
  expect(mended).toContain('1.10 # kept');
  expect(parse(mended)).toEqual({ ...parse(settings), import: [entry, ...(parse(settings).import ?? [])] });
  expect(withImport(mended, entry)).toBeUndefined();
});
