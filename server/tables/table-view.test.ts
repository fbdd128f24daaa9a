import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { viewTable } from './table-view';

const all = { offset: 0, limit: 100 };
const view = (text: string | Uint8Array, name = 'data.csv', partial = false) =>
  viewTable({ name, partial, bytes: typeof text === 'string' ? new TextEncoder().encode(text) : text });
const sorted = (values: string[], descending = false, delimiter = ';') =>
  view(`v${delimiter}n\n${values.map((value) => `${value}${delimiter}x`).join('\n')}`)
    .page({ ...all, sort: { column: 0, descending } })
    .rows.map((row) => row[0]);

const clean = 'name,zip,amount,day\nZoë,01234,10.5,2024-01-15\n"Ng, Al",99501,9,2023-12-30\n';

describe('CSV as people save it', () => {
  test('a clean file keeps its text and gets types', () => {
    expect(view(clean).page(all)).toEqual({
      columns: [
        { name: 'name', type: 'text' },
        { name: 'zip', type: 'text' },
        { name: 'amount', type: 'number' },
        { name: 'day', type: 'date' },
      ],
      rows: [
        ['Zoë', '01234', '10.5', '2024-01-15'],
        ['Ng, Al', '99501', '9', '2023-12-30'],
      ],
      total: 2,
      notes: [],
    });
  });

  test.each(
    Object.entries({
      'byte-order mark and CRLF': `\uFEFF${clean.replaceAll('\n', '\r\n')}`,
      'empty rows': clean.replaceAll('\n', '\n\n,,,\n  \n'),
      tabs: clean.replace(/,(?! )/g, '\t'),
      'a separator line': `sep=;\n${clean.replace(/,(?! )/g, ';')}`,
      'spaces after commas': clean.replace(/,(?! )/g, ', '),
      'an empty last column': clean.replaceAll('\n', ',\n'),
    }),
  )('%s', (_, text) => {
    expect(view(text).page(all)).toEqual(view(clean).page(all));
  });

  test.each(['Sales, by town\n\n', 'Sales,,,\n,,,\n'])('a title is set aside and shown: %j', (title) => {
    const page = view(title + clean).page(all);
    expect(page.rows).toEqual(view(clean).page(all).rows);
    expect(page.notes).toEqual([expect.stringContaining('Above the header: Sales')]);
  });

  test('an unnamed index column and cells past the header are kept', () => {
    const page = view(',a\n0,x\n1,y\n2,z,extra\n').page(all);
    expect(page.columns.map(({ name }) => name)).toEqual(['Column 1', 'a', 'Column 3']);
    expect(page.rows[2]).toEqual(['2', 'z', 'extra']);
  });

  test('one column of decimal commas is not split', () => {
    expect(view('amount\n1,5\n2,25\n').page(all).rows).toEqual([['1,5'], ['2,25']]);
  });

  test('an open quote and a foreign encoding are named', () => {
    expect(() => view('a,b\n1,2\n3,"x\n4,5\n')).toThrow(/Line 3 has a quoted cell/);
    expect(() => view(Buffer.from('a,b\nZoë,1\n', 'latin1'))).toThrow(/not UTF-8/);
  });

  test('the start of a file gives only whole rows', () => {
    expect(view('a,b\n1,2\n3,"x\ny', 'data.csv', true).page(all)).toMatchObject({
      rows: [['1', '2']],
      total: null,
    });
  });

  test('whatever cells were written come back', () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab1,;"\n é') }).map((text) => `x${text}x`);
    fc.assert(
      fc.property(fc.array(fc.tuple(cell, cell, cell), { minLength: 1 }), (rows) => {
        expect(view(Papa.unparse([['a', 'b', 'c'], ...rows])).page(all).rows).toEqual(rows);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('sorting', () => {
  test.each([
    [['-3,5', '9', '10,25', '1.200,5']],
    [['(4)', '−2', '$3', '1,000.5']],
    [['31.12.2023', '02.01.2024', '01.02.2024']],
    [['12/31/2023', '1/2/2024', '2/1/2024']],
    [['9007199254740992', '9007199254740993', '9007199254740994']],
    [['apple', 'Émile', 'item 2', 'item 10', 'Zed']],
  ])('%j', (values) => {
    expect(sorted(values.toReversed())).toEqual(values);
    expect(sorted(values, true)).toEqual(values.toReversed());
  });

  test('missing values come last both ways', () => {
    expect(sorted(['NA', '2', '', '10'])).toEqual(['2', '10', 'NA', '']);
    expect(sorted(['NA', '2', '', '10'], true)).toEqual(['10', '2', 'NA', '']);
  });

  test('a column that reads two ways says which was taken', () => {
    expect(view('day,n\n01/02/2024,1\n').page(all).notes[0]).toMatch(/"01\/02\/2024" in day .* day first/);
  });
});

test('search ignores case and accents, and stays within a cell', () => {
  expect(view(clean).page({ ...all, search: 'ZOE' }).total).toBe(1);
  expect(view(clean).page({ ...all, search: 'ng, al' }).total).toBe(1);
  expect(view(clean).page({ ...all, search: '01234,10' }).total).toBe(0);
});

test('a download keeps formulas as text and numbers as numbers', () => {
  expect(view('=a,b\n=1+1,-5\n@x,-1+cmd\n').csv(all)).toBe(`"'=a",b\r\n"'=1+1",-5\r\n"'@x","'-1+cmd"\r\n`);
});

test.each([
  ['t.yaml', 'schema: [id, zip]\nitems:\n  - {zip: 01234, id: 12345678901234567890}\n  - {id: 2, zip: null}'],
  ['t.json', '[{"id": 12345678901234567890, "zip": "01234"}, {"id": 2, "zip": null}]'],
  ['t.jsonl', '{"id": 12345678901234567890, "zip": "01234"}\r\n\r\n{"id": 2}\r\n'],
])('%s keeps long ids and leading zeros', (name, text) => {
  expect(view(text, name).page(all).rows).toEqual([
    ['12345678901234567890', '01234'],
    ['2', ''],
  ]);
});

test("a frame's numbers that are kept as text, such as decimals, sort by their value", () => {
  const values = ['-20.00', '-3', '0E-8', '1.25', '1.5', '10', ''];
  const schema = [{ name: 'v', type: 'text', dtype: 'object' }];
  const items = values.toReversed().map((v) => ({ v }));
  const { rows } = view(JSON.stringify({ schema, items }), 'a.json').page({
    ...all,
    sort: { column: 0, descending: false },
  });
  expect(rows.flat()).toEqual(values);
});
