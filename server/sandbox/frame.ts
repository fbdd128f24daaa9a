/**
 * A data frame as Python hands it over: one line of JSON that describes the columns, then each column's bytes.
 * Text is UTF-8 with a NUL between cells, and U+0001 for a missing cell. All other types are little-endian
 * 64-bit floats, with NaN for a missing cell. Nothing is parsed until a cell is asked for.
 */
import { z } from 'zod';
import { Refusal } from '@/lib/errors';

export const FRAME_MIME = 'application/vnd.damogran.frame';

const header = z.object({
  rows: z.number().int().nonnegative(),
  columns: z.array(
    z.object({
      name: z.string(),
      dtype: z.string(),
      type: z.enum(['number', 'boolean', 'datetime', 'text']),
      bytes: z.number().int().nonnegative(),
    }),
  ),
});

export type FrameCell = string | number | boolean | null;

export interface FrameColumn {
  /** Names may repeat, and that of an unnamed pandas index is empty. */
  name: string;
  /** The library's own word, such as `int64`. */
  dtype: string;
  /** Whole numbers too large for JavaScript, and times with a zone, come as text so that they stay exact. */
  type: 'number' | 'boolean' | 'datetime' | 'text';
  /** A `datetime` is in milliseconds since the epoch, and is to be shown as UTC. */
  at(row: number): FrameCell;
}

export interface Frame {
  rows: number;
  columns: FrameColumn[];
}

function textReader(bytes: Buffer): FrameColumn['at'] {
  const starts = [0];
  return (row) => {
    for (let at = starts.at(-1) ?? 0; starts.length <= row + 1 && at <= bytes.length; at++) {
      if (!bytes[at]) starts.push(at + 1);
    }
    const text = bytes.toString('utf8', starts[row] ?? bytes.length, (starts[row + 1] ?? 0) - 1);
    return text === '\x01' ? null : text;
  };
}

function numberReader(bytes: Buffer, type: FrameColumn['type']): FrameColumn['at'] {
  return (row) => {
    const value = bytes.readDoubleLE(row * 8);
    if (Number.isNaN(value)) return null;
    return type === 'boolean' ? value !== 0 : value;
  };
}

export function readFrame(content: Buffer): Frame {
  const damaged = () => new Refusal('bad_input', 'This table is damaged. Run its block again.');
  let offset = content.indexOf('\n') + 1;
  let described: z.infer<typeof header>;
  try {
    described = header.parse(JSON.parse(content.toString('utf8', 0, offset)));
  } catch {
    throw damaged();
  }
  const { rows } = described;
  const columns = described.columns.map(({ bytes: size, ...column }) => {
    const bytes = content.subarray(offset, offset + size);
    offset += size;
    if (bytes.length < size || (column.type === 'text' ? size < rows - 1 : size !== rows * 8))
      throw damaged();
    return { ...column, at: column.type === 'text' ? textReader(bytes) : numberReader(bytes, column.type) };
  });
  return { rows: columns.length > 0 ? rows : 0, columns };
}
