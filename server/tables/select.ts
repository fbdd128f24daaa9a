import { isMissing, type Reading } from '@/lib/kinds/column-reading';
import type { Table } from './table';

const BATCH_ROWS = 5000;
const spellings = { number: /^[-+.\deinf]+$/, date: /^[-+.:\d ]+$/, boolean: /^[truefals]+$/, text: /^/ };
const collator = new Intl.Collator('en', { numeric: true });

export function everyRow(table: Table): Uint32Array {
  return new Uint32Array(table.count).map((_, index) => index);
}

function mapRows<T>(table: Table, indexes: Uint32Array, pick: (row: string[]) => T): T[] {
  const picked: T[] = [];
  for (let from = 0; from < indexes.length; from += BATCH_ROWS) {
    for (const row of table.rows(indexes.subarray(from, from + BATCH_ROWS))) picked.push(pick(row));
  }
  return picked;
}

export function valuesOf(table: Table, column: number): string[] {
  const { cell } = table;
  if (cell) return Array.from({ length: table.count }, (_, index) => cell(column, index));
  return mapRows(table, everyRow(table), (row) => row[column] ?? '');
}

function fold(text: string): string {
  return /^[ -~]*$/.test(text)
    ? text.toLowerCase()
    : text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Keeps the rows in which some cell holds `search`, whatever its case and accents. */
export function searchRows(table: Table, indexes: Uint32Array, search: string): Uint32Array {
  const wanted = fold(search);
  const { cell, header } = table;
  if (cell) {
    // Writing out a million numbers or dates takes seconds, so only those that could match are.
    const places = [...header.keys()].filter((place) =>
      spellings[header[place]?.type ?? 'text'].test(wanted),
    );
    return indexes.filter((index) => places.some((place) => fold(cell(place, index)).includes(wanted)));
  }
  // Quotes are doubled in a line, so a line says nothing about a search that has one.
  const line = wanted.includes('"') ? undefined : table.line;
  const likely = line ? indexes.filter((index) => fold(line(index)).includes(wanted)) : indexes;
  const matches = mapRows(table, likely, (row) => row.some((cell) => fold(cell).includes(wanted)));
  return likely.filter((_, place) => matches[place]);
}

/** Gives each value a number to sort by, and NaN to those that are missing. */
export function sortKeys(values: string[], reading: Reading | undefined): Float64Array {
  if (reading)
    return Float64Array.from(values, (value) => (isMissing(value) ? Number.NaN : reading.key(value)));
  const distinct = [...new Set(values)].filter(Boolean).sort(collator.compare);
  const ranks = new Map(distinct.map((value, rank) => [value, rank]));
  return Float64Array.from(values, (value) => ranks.get(value) ?? Number.NaN);
}

/** For a text column that holds only numbers, as a frame's decimals do. As text, 1.5 would come before 1.25. */
export function numberKeys(values: string[]): Float64Array | undefined {
  if (!values.every((value) => /^(-?\d+(\.\d+)?(e[-+]?\d+)?)?$/i.test(value))) return undefined;
  return Float64Array.from(values, (value) => (value ? Number(value) : Number.NaN));
}

/** Equal rows keep the file's order, and missing values come last in both directions. */
export function sortRows(
  indexes: Uint32Array,
  keys: Float64Array,
  values: string[],
  descending: boolean,
): Uint32Array {
  const sign = descending ? -1 : 1;
  return indexes.toSorted((a, b) => {
    const [x, y] = [keys[a] as number, keys[b] as number];
    if (Number.isNaN(x) || Number.isNaN(y)) return Number(Number.isNaN(x)) - Number(Number.isNaN(y)) || a - b;
    if (x !== y) return x < y ? -sign : sign;
    // Long ids can share a double.
    const digits =
      Math.abs(x) > Number.MAX_SAFE_INTEGER ? collator.compare(values[a] ?? '', values[b] ?? '') : 0;
    return digits * Math.sign(x) * sign || a - b;
  });
}
