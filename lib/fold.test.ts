import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fold, searchWords } from './fold';

test('case and accents are dropped', () => {
  expect(fold('Crème BRÛLÉE İzmir ΟΔΌΣ')).toBe('creme brulee izmir οδοσ');
  expect(searchWords('  Cafe\u0301  cafe tea ')).toEqual(['cafe', 'tea']);
});

test('every character keeps its place', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => fold(text).length === text.length),
    { seed: 1, numRuns: 2000 },
  );
});
