import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import type { TableFile } from './tables';

const HEADER_BYTES = 16 * 1024;
const TEXT_BYTES = 16 * 1024;
const NUMBER_BYTES = 8;

const size = z.int().nonnegative();
const header = z.object({
  rows: size,
  columns: z.array(z.looseObject({ type: z.string(), bytes: size.positive() })),
});

function firstCells(bytes: Buffer, count: number): Buffer | null {
  let end = -1;
  for (let cell = 0; cell < count; cell++) {
    end = bytes.indexOf(0, end + 1);
    if (end < 0) return null;
  }
  return bytes.subarray(0, end);
}

/**
 * A frame of only the first rows of a large one, made from the start of each column. Null when it is too wide or
 * its cells too long for that, or when it is damaged, which reading all of it will report.
 */
export async function frameStart(
  file: TableFile,
  count: number,
): Promise<{ bytes: Buffer; total: number } | null> {
  const read = async (start: number, length: number): Promise<Buffer> =>
    buffer(await file.open({ start, end: start + length - 1 }));
  const head = await read(0, HEADER_BYTES);
  let offset = head.indexOf('\n') + 1;
  let described: z.infer<typeof header>;
  try {
    described = header.parse(JSON.parse(head.toString('utf8', 0, offset)));
  } catch {
    return null;
  }
  if (described.rows <= count) return null;
  const parts: Buffer[] = [];
  for (const column of described.columns) {
    const isText = column.type === 'text';
    const bytes = await read(offset, Math.min(column.bytes, isText ? TEXT_BYTES : count * NUMBER_BYTES));
    const part = isText ? firstCells(bytes, count) : bytes;
    if (!part) return null;
    offset += column.bytes;
    column.bytes = part.length;
    parts.push(part);
  }
  const line = `${JSON.stringify({ ...described, rows: count })}\n`;
  return { bytes: Buffer.concat([Buffer.from(line), ...parts]), total: described.rows };
}
