import { shownColumns } from '@/server/runner/frames';
import { readFrame } from '@/server/sandbox/frame';
import type { Table } from './table';

/** A data frame that was kept by column. Only the cells that are asked for are read. */
export function frameTable(bytes: Uint8Array): Table {
  const frame = readFrame(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const columns = shownColumns(frame);
  const cell = (column: number, row: number): string => String(columns[column]?.at(row) ?? '');
  return {
    header: columns.map(({ name, type, dtype }) => ({ name, type, dtype })),
    count: frame.rows,
    notes: [],
    prefersComma: false,
    rows: (indexes) => Array.from(indexes, (row) => columns.map((_, column) => cell(column, row))),
    cell,
    keys(place) {
      const column = frame.columns[place];
      if (!column || column.type === 'text') return undefined;
      return new Float64Array(frame.rows).map((_, row) => Number(column.at(row) ?? Number.NaN));
    },
  };
}
