import { expect, test } from 'vitest';
import { checkSettings } from './check-settings';

test('a key that belongs further in is told where', () => {
  const check = (more: string) => checkSettings('vance-compose-python', `workspace: {name: w}\n${more}`);
  expect(check('secrets: {T: db}').warning).toMatch(/"secrets".*in a task/);
  expect(check('secrets: {T: db}').problem).toBeUndefined();
  expect(check('outputs: [a.csv]').problem).toMatchObject({
    line: 2,
    message: expect.stringContaining('in a task'),
  });
  expect(check('secrets: &all {T: db}\ntasks: [{type: python, secrets: *all}]').warning).toBeUndefined();
});
