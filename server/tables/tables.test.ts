import { Readable } from 'node:stream';
import { afterAll, expect, test } from 'vitest';
import { createTables } from './tables';

const tables = createTables();
afterAll(() => tables.close());

function numbered(key: string, rows: number, end = '') {
  const bytes = Buffer.from(
    `n,word\n${Array.from({ length: rows }, (_, n) => `${n},w${n % 7}\n`).join('')}${end}`,
  );
  const file = {
    key,
    name: 'n.csv',
    size: bytes.length,
    opened: 0,
    open: async () => {
      file.opened++;
      return Readable.from([bytes]);
    },
  };
  return file;
}

test('a large table shows its start at a glance, and is then read once for all questions', async () => {
  const file = numbered('large', 60_000);
  const first = { offset: 0, limit: 2 };
  expect(await tables.page(file, first, true)).toMatchObject({
    rows: [
      ['0', 'w0'],
      ['1', 'w1'],
    ],
    total: null,
  });
  const [top, found] = await Promise.all([
    tables.page(file, { ...first, sort: { column: 0, descending: true } }),
    tables.page(file, { ...first, search: '5999' }),
  ]);
  expect(top).toMatchObject({
    rows: [
      ['59999', 'w2'],
      ['59998', 'w1'],
    ],
    total: 60_000,
  });
  expect(found.total).toBe(16);
  let csv = '';
  for await (const part of tables.csv(file, {})) csv += part;
  expect(csv.split('\r\n')).toHaveLength(60_002);
  expect(file.opened).toBe(2);
});

test('more large tables than are kept can be asked at once', async () => {
  const files = [0, 1, 2, 3].map((n) => numbered(`file ${n}`, 40_000 + n));
  const pages = await Promise.all(files.map((file) => tables.page(file, { offset: 0, limit: 1 })));
  expect(pages.map(({ total }) => total)).toEqual([40_000, 40_001, 40_002, 40_003]);
});

test('a broken or oversized table is refused with the cause', async () => {
  const query = { offset: 0, limit: 1 };
  await expect(tables.page(numbered('broken', 40_000, '1,"x'), query)).rejects.toThrow(/Line 40002/);
  await expect(tables.page({ ...numbered('huge', 1), size: 2 ** 30 }, query)).rejects.toThrow(/too large/);
});
