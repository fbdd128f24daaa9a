import { z } from 'zod';
import { messageOf, Refusal } from '@/lib/errors';
import { checkShape, parseJson } from './structured';
import { type ColumnType, columnTypes, type Row } from './table';

export interface Records {
  /** A type is set only where the file declares one. */
  header: { name: string; type?: ColumnType; dtype?: string }[];
  rows: Row[];
}

const column = z.preprocess(
  (given) => (typeof given === 'object' ? given : { name: String(given) }),
  z.object({
    name: z.string('A column needs a name.'),
    type: z.enum(columnTypes).optional().catch(undefined),
    dtype: z.string().max(100).optional().catch(undefined),
  }),
);

const NEEDS_ITEMS = 'It needs a list of rows, on its own or under "items".';
const shape = z.object(
  {
    schema: z.array(column, 'Expected a list of column names.').default([]),
    items: z.custom<unknown[]>(Array.isArray, NEEDS_ITEMS),
  },
  NEEDS_ITEMS,
);

function cellOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** Takes `{schema, items}` or a list of objects. Keys that the schema leaves out become further columns. */
export function recordsOf(data: unknown): Records {
  const { schema: header, items } = checkShape('table', shape, Array.isArray(data) ? { items: data } : data);
  const places = new Map(header.map(({ name }, place) => [name, place]));
  const rows = items.map((item, index) => {
    if (Array.isArray(item) && item.length <= header.length) return item.map(cellOf);
    if (typeof item !== 'object' || item === null || Array.isArray(item)) {
      throw new Refusal('bad_input', `This is not a table. Row ${index + 1} should be {column: value}.`);
    }
    const row: Row = [];
    for (const [name, value] of Object.entries(item)) {
      const place = places.get(name) ?? header.push({ name }) - 1;
      places.set(name, place);
      row[place] = cellOf(value);
    }
    return row;
  });
  return { header, rows };
}

export function parseJsonLines(text: string): unknown[] {
  return text.split('\n').flatMap((line, index) => {
    try {
      return line.trim() ? [parseJson(line)] : [];
    } catch (error) {
      throw new Refusal('bad_input', `Line ${index + 1} is not JSON: ${messageOf(error)}`);
    }
  });
}
