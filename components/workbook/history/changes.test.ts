import { expect, test } from 'vitest';
import { changedLines } from './changes';

test('marks the words that changed, and folds what lies between changes', () => {
  const middle = 'same\n'.repeat(20);
  const lines = changedLines(`high tide\n${middle}`, `low tide\n${middle}end\n`)!;
  expect(lines.map(({ kind }) => kind).filter((kind) => kind !== 'same')).toEqual([
    'removed',
    'added',
    'gap',
    'added',
  ]);
  expect(lines).toHaveLength(10);
  expect(lines[1]!.parts).toEqual([
    { text: 'low', changed: true },
    { text: ' tide', changed: false },
  ]);
});

test('line ends alone are no change', () => {
  expect(changedLines('a\r\nb\r\n', 'a\nb\n')).toEqual([]);
});
