import { expect, test } from 'vitest';
import { viewTable } from './table-view';

test('a summary covers the whole of each column', () => {
  const bytes = Buffer.from('n,day,kind\n3,2024-01-02,a\n,2024-01-01,b\n1,2024-03-01,b\n5,,\n');
  expect(viewTable({ name: 'a.csv', bytes, partial: false }).summary({ offset: 0, limit: 0 })).toMatchObject([
    { missing: 1, min: '1', max: '5', mean: 3, bins: [1, 0, 1, 0, 1] },
    { missing: 1, min: '2024-01-01', max: '2024-03-01' },
    {
      missing: 1,
      distinct: 2,
      commonest: [
        { value: 'b', count: 2 },
        { value: 'a', count: 1 },
      ],
    },
  ]);
});
