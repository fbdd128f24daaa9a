import Papa from 'papaparse';
import { Refusal } from '@/lib/errors';
import { type Reading, readColumn } from '@/lib/kinds/column-reading';
import type { Column, ColumnSummary, Row, TableSelection } from '@/lib/kinds/table';
import { limits } from '@/lib/limits';
import type { Answers, PageQuery, TableBytes } from './protocol';
import { readTable } from './read-table';
import { everyRow, numberKeys, searchRows, sortKeys, sortRows, valuesOf } from './select';
import { summariseRange, summariseValues } from './summary';

const SAMPLE_CELLS = 20_000;
/** What a spreadsheet would run. A signed number is left alone. */
const FORMULA = /^(?![-+][\d.,]*(e[-+]?\d+)?$)[-+=@\t\r]/i;

export type TableView = { [Kind in keyof Answers]: (query: PageQuery) => Answers[Kind] };

/** Answers questions about one file, and remembers the latest order so that turning pages is free. */
export function viewTable(file: TableBytes): TableView {
  const table = readTable(file);
  if (table.header.length > limits.tableColumns) {
    throw new Refusal(
      'too_large',
      `A table can have ${limits.tableColumns} columns; this has ${table.header.length}.`,
    );
  }
  const all = everyRow(table);
  const columns: Column[] = [];
  const doubts: string[] = [];

  function judge(place: number, values: string[]): Reading | undefined {
    const { name = '', type, dtype } = table.header[place] ?? {};
    const { reading, doubt } = type === 'text' ? {} : readColumn(values, table.prefersComma);
    columns[place] = { name, type: type ?? reading?.type ?? 'text', ...(dtype && { dtype }) };
    doubts[place] =
      doubt && !dtype ? `"${doubt}" in ${name} can be read two ways. It sorts as ${reading?.described}.` : '';
    return reading;
  }

  // A sample gives the types at first. Sorting reads the whole column, and corrects its type.
  const stride = Math.ceil((table.count * table.header.length) / SAMPLE_CELLS);
  const sample = table.rows(all.filter((index) => index % stride === 0));
  for (const place of table.header.keys())
    judge(
      place,
      sample.map((row) => row[place] ?? ''),
    );

  function readWhole(place: number): { values: string[]; keys: Float64Array } {
    const keys = table.keys?.(place);
    if (keys) return { values: [], keys };
    const values = valuesOf(table, place);
    const reading = judge(place, values);
    const numbers = !reading && columns[place]?.dtype ? numberKeys(values) : undefined;
    return { values, keys: numbers ?? sortKeys(values, reading) };
  }

  function summarise({ type }: Column, place: number): ColumnSummary {
    if (type !== 'number' && type !== 'date') return summariseValues(valuesOf(table, place));
    const { values, keys } = readWhole(place);
    if (columns[place]?.type === 'text') return summariseValues(values);
    return summariseRange(keys, (index) => table.rows([index])[0]?.[place] ?? '');
  }

  let summaries: ColumnSummary[] | undefined;
  let sorted: { column: number; values: string[]; keys: Float64Array } | undefined;
  let latest = { selection: '', indexes: all };

  function select({ search, sort }: TableSelection): Uint32Array {
    const selection = JSON.stringify([search, sort]);
    if (latest.selection === selection) return latest.indexes;
    let indexes = search ? searchRows(table, all, search) : all;
    if (sort && sort.column < columns.length) {
      if (sorted?.column !== sort.column) sorted = { column: sort.column, ...readWhole(sort.column) };
      indexes = sortRows(indexes, sorted.keys, sorted.values, sort.descending);
    }
    latest = { selection, indexes };
    return indexes;
  }

  function rowsFor(query: PageQuery): Row[] {
    const rows = table.rows(select(query).subarray(query.offset, query.offset + query.limit));
    return rows.map((row) => columns.map((_, place) => row[place] ?? ''));
  }

  return {
    page(query) {
      const rows = rowsFor(query).map((row) => row.map(shorten));
      const total = file.partial ? null : select(query).length;
      return { columns, rows, total, notes: [...table.notes, ...doubts.filter(Boolean)].map(shorten) };
    },
    summary() {
      summaries ??= columns.map(summarise);
      return summaries;
    },
    csv(query) {
      const rows = [...(query.offset === 0 ? [columns.map(({ name }) => name)] : []), ...rowsFor(query)];
      const delimiter = table.prefersComma ? ';' : ',';
      return rows.length > 0 ? `${Papa.unparse(rows, { delimiter, escapeFormulae: FORMULA })}\r\n` : '';
    },
  };
}

function shorten(cell: string): string {
  return cell.length > limits.shownCellChars ? `${cell.slice(0, limits.shownCellChars)}…` : cell;
}
