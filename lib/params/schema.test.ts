import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readParams } from './schema';
import { changedParams, resolveParams } from './values';

const read = (yaml: string) => readParams(parse(yaml));

test('a type follows from the default', () => {
  const params = read(
    '{ a: x, b: 1.5, c: true, d: 2024-02-29, e: [2023, 2024], f: "01", g: { type: boolean }, h: }',
  );
  expect(params.map(({ type }) => type).join()).toBe('text,number,boolean,date,choice,text,boolean,text');
  expect(resolveParams(params, { e: '2024', b: null, h: '' })).toEqual({
    a: 'x',
    b: 1.5,
    c: true,
    d: '2024-02-29',
    e: 2024,
    f: '01',
    g: false,
    h: '',
  });
});

test.each([
  ['[a, b]', 'must be a mapping'],
  ['{ a-b: 1 }', 'starts with a letter'],
  ['{ a: 1, A: 2 }', 'only in case'],
  ['{ a: { defualt: 1 } }', 'Did you mean "default"'],
  ['{ a: { type: text, default: 01234 } }', 'quotes'],
  ['{ a: { type: choice } }', 'go together'],
  ['{ a: [] }', 'at least 1'],
  ['{ a: { choices: [x], default: z } }', 'one of: x'],
  ['{ a: { default: 0, min: 1 } }', 'at least 1'],
])('refuses the declaration %s', (yaml, reason) => {
  expect(() => read(yaml)).toThrow(reason);
});

test.each([
  [{ n: '' }, 'a number'],
  [{ n: '1,5' }, 'a number'],
  [{ n: '0x10' }, 'a number'],
  [{ n: '12345678901234567890' }, '15 digits'],
  [{ day: '2026-02-30' }, 'a date'],
  [{ on: 'no' }, 'true or false'],
  [{ constructor: 'a\0b' }, 'NUL'],
  [{ constructor: ['a'] }, 'single value'],
  [{ other: 1 }, 'Use one of: n, day'],
  [{}, '"constructor" needs a value'],
])('refuses the values %j', (given, reason) => {
  expect(() => resolveParams(read('{ n: 1, day: 2026-01-01, on: true, constructor: }'), given)).toThrow(
    reason,
  );
});

test('a new parameter does not put a run out of date, but a changed or removed one does', () => {
  expect(changedParams({ a: 1, b: 2, c: 3 }, { a: 1, b: '2', d: 4 })).toEqual(['b', 'c']);
});
