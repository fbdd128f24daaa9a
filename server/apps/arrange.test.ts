import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexesWith } from './arrange';

test('only the moved page changes where there is room', () => {
  expect(indexesWith([1, 2, null], 1)).toEqual([1, 1.5, 2, null]);
  expect(indexesWith([1, 2, null], 0)).toEqual([0, 1, 2, null]);
  expect(indexesWith([1, 2, null], 2)).toEqual([1, 2, 3, null]);
  expect(indexesWith([null, null, null], 1)).toEqual([1, 2, null, null]);
});

test('the page always sorts strictly between its new neighbours', () => {
  const numbers = fc.array(
    fc.oneof(fc.integer({ min: -3, max: 3 }), fc.double({ noNaN: true, noDefaultInfinity: true })),
  );
  fc.assert(
    fc.property(numbers, fc.nat(3), fc.nat(), (indexed, unindexed, at) => {
      const others = [...indexed.sort((a, b) => a - b), ...Array<null>(unindexed).fill(null)];
      const place = at % (others.length + 1);
      const keys = indexesWith(others, place).map((index) => index ?? Infinity);
      expect(keys.every((key, at) => at === 0 || keys[at - 1]! <= key)).toBe(true);
      expect(keys[place]).toBeGreaterThan(keys[place - 1] ?? -Infinity);
      expect(keys[place]).toBeLessThan(keys[place + 1] ?? Infinity);
    }),
    { seed: 2, numRuns: 1000 },
  );
});
