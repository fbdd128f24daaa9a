import { Readable } from 'node:stream';
import { afterAll, expect, test } from 'vitest';
import { frameTable } from './frame';
import { createTables, type TableFile } from './tables';

const tables = createTables();
afterAll(() => tables.close());

const rows = 40_000;
const parts = [
  Buffer.from(new Float64Array(rows).map((_, row) => (row === 1 ? Number.NaN : row / 2)).buffer),
  Buffer.from(Array.from({ length: rows }, (_, row) => (row ? `é${row}` : '\x01')).join('\0')),
  Buffer.from(new Float64Array(rows).map((_, row) => row * 86_400_000).buffer),
];
const columns = ['number', 'text', 'datetime'].map((type, place) => ({
  name: type,
  dtype: type,
  type,
  bytes: parts[place]?.length,
}));
const bytes = Buffer.concat([Buffer.from(`${JSON.stringify({ rows, columns })}\n`), ...parts]);
const file: TableFile = {
  ...{ key: 'frame', name: 'a.frame', size: bytes.length },
  open: async (range) => Readable.from(bytes.subarray(range?.start, range && range.end + 1)),
};

test('a glance at a large frame is its true first page, and reads only the start of each column', async () => {
  const query = { offset: 0, limit: 2 };
  const inParts: TableFile = {
    ...file,
    open: (range) => (range ? file.open(range) : Promise.reject(new Error('whole'))),
  };
  const glance = await tables.page(inParts, query, true);
  expect(glance).toMatchObject({
    total: rows,
    rows: [
      ['0', '', '1970-01-01'],
      ['', 'é1', '1970-01-02'],
    ],
  });
  expect(glance).toEqual(await tables.page(file, query));
});

test('a frame is sorted and searched over all its rows', async () => {
  const first = async (selection: object) =>
    (await tables.page(file, { offset: 0, limit: 1, ...selection })).rows[0]?.[1];
  expect(await first({ sort: { column: 0, descending: true } })).toBe('é39999');
  expect(await first({ search: 'E39998' })).toBe('é39998');
  expect(await first({ search: '1970-01-03' })).toBe('é2');
});

test('a 32-bit float has no more digits than it holds', () => {
  const values = Buffer.from(
    Float64Array.from([0.1, 1234.1, 1 / 3, 2 ** 24, -Infinity, Number.NaN], Math.fround).buffer,
  );
  const cells = (dtype: string) => {
    const head = { rows: 6, columns: [{ name: 'x', dtype, type: 'number', bytes: values.length }] };
    const table = frameTable(Buffer.concat([Buffer.from(`${JSON.stringify(head)}\n`), values]));
    return Array.from({ length: table.count }, (_, row) => table.cell(0, row));
  };
  for (const dtype of ['float32', 'Float32', 'float[pyarrow]'])
    expect(cells(dtype)).toEqual(['0.1', '1234.1', '0.33333334', '16777216', '-inf', '']);
  expect(cells('float64')[0]).toBe('0.10000000149011612');
});
