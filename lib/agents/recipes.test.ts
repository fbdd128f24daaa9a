import { expect, test } from 'vitest';
import { findRecipe, parseRecipe } from './recipes';

const parse = (text: string) => parseRecipe('mine', '_recipes/mine.yaml', text);

test('a recipe from Windows reads like any other', () => {
  const text = 'internal: true\npromptPrefix: |\n  One\n  Two\nparams:\n  temperature: 0\n';
  expect(parse(text)).toMatchObject({
    internal: true,
    promptPrefix: 'One\nTwo\n',
    params: { temperature: 0 },
  });
  expect(parse(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(parse(text));
});

test.each([
  ['allowedtools: [file_read]', /allowedtools/],
  ['allowedTools:', /allowedTools/],
  ['params: {temperature: warm}', /params.temperature/],
  ['a: 1\na: 2', /line 2/],
  ['- a list', /expected object/],
])('%j is refused, with the cause', (text, cause) => {
  expect(() => parse(text)).toThrow(/_recipes\/mine.yaml cannot be used/);
  expect(() => parse(text)).toThrow(cause);
});

test('a name is no path', async () => {
  await expect(findRecipe('../notes', [''], async () => '')).rejects.toThrow(/cannot name a recipe/);
});
