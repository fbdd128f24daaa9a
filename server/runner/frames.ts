import type { ColumnType } from '@/lib/kinds/table';
import { type Frame, type FrameCell, type FrameColumn, readFrame } from '@/server/sandbox/frame';
import type { Mask } from './mask';

const DAY_MS = 86_400_000;
const SAMPLE_ROWS = 1000;
/** The last moment that a `Date` holds. */
const LATEST_MS = 8.64e15;

export interface ShownColumn {
  name: string;
  type: ColumnType;
  dtype: string;
  /** A date is ISO text, and so is any number that JSON cannot hold. */
  at(row: number): FrameCell;
}

function dateReader({ at }: FrameColumn, rows: number): ShownColumn['at'] {
  const sample = Array.from({ length: Math.min(rows, SAMPLE_ROWS) }, (_, row) => Number(at(row)));
  const isDaily = sample.every((time) => time % DAY_MS === 0);
  return (row) => {
    const time = at(row);
    if (typeof time !== 'number' || Math.abs(time) > LATEST_MS) return time;
    const text = new Date(time)
      .toISOString()
      .replace('T', ' ')
      .replace(/(\.000)?Z$/, '');
    return isDaily ? text.replace(' 00:00:00', '') : text;
  };
}

/** As pandas, polars and Arrow name it. */
const SINGLE_PRECISION = /^(float32|float\[pyarrow\])$/i;

/** The shortest decimal for a 32-bit float, whose 0.1 arrives widened to 0.10000000149011612. */
function asSingle(value: number): number {
  for (let digits = 6; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

export function shownColumns({ columns, rows }: Frame): ShownColumn[] {
  return columns.map((column) => {
    const { name, dtype, type } = column;
    if (type === 'datetime') return { name, dtype, type: 'date', at: dateReader(column, rows) };
    const isSingle = SINGLE_PRECISION.test(dtype);
    const at = (row: number): FrameCell => {
      const value = column.at(row);
      if (value === Infinity || value === -Infinity) return value > 0 ? 'inf' : '-inf';
      return isSingle && typeof value === 'number' ? asSingle(value) : value;
    };
    return { name, dtype, type, at };
  });
}

/** A frame as a `records` document. Its rows are lists where columns share a name. */
export function recordsJson(content: Buffer): string {
  const frame = readFrame(content);
  const columns = shownColumns(frame);
  const byName = new Set(columns.map(({ name }) => name)).size === columns.length;
  const items = Array.from({ length: frame.rows }, (_, row) =>
    byName
      ? Object.fromEntries(columns.map(({ name, at }) => [name, at(row)]))
      : columns.map(({ at }) => at(row)),
  );
  return JSON.stringify({ schema: columns.map(({ name, type, dtype }) => ({ name, type, dtype })), items });
}

/** Masks column by column, since the header gives each one's length and numbers must stay whole. */
export function maskFrame(content: Buffer, mask: Mask): Buffer {
  if (mask.isEmpty) return content;
  const frame = readFrame(content);
  let offset = content.indexOf('\n') + 1;
  const sizes: { bytes: number }[] = JSON.parse(content.toString('utf8', 0, offset)).columns;
  const parts: Buffer[] = [];
  const columns = frame.columns.map(({ name, dtype, type }, place) => {
    const bytes = content.subarray(offset, offset + (sizes[place]?.bytes ?? 0));
    offset += bytes.length;
    const stream = mask.stream();
    const part = type === 'text' ? Buffer.concat([stream.push(bytes), stream.end()]) : bytes;
    parts.push(part);
    return { name: mask.text(name), dtype: mask.text(dtype), type, bytes: part.length };
  });
  return Buffer.concat([Buffer.from(`${JSON.stringify({ rows: frame.rows, columns })}\n`), ...parts]);
}
