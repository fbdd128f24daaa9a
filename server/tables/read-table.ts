import { Refusal } from '@/lib/errors';
import { parseJsonLines, recordsOf } from '@/lib/kinds/records';
import { parseStructured } from '@/lib/kinds/structured';
import { readCsv } from './csv';
import { frameTable } from './frame';
import { formatOf, type TableBytes } from './protocol';
import type { Table } from './table';

function decode({ bytes, partial }: TableBytes): string {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: partial });
  } catch {
    throw new Refusal('bad_input', 'This file is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".');
  }
  text = text.replace(/\r\n?/g, '\n');
  return partial ? text.slice(0, text.lastIndexOf('\n') + 1) : text;
}

export function readTable(file: TableBytes): Table {
  const format = formatOf(file.name);
  if (format === 'frame') return frameTable(file.bytes);
  const text = decode(file);
  if (format === 'csv') return readCsv(text, file.partial);
  const { header, rows } = recordsOf(format === 'lines' ? parseJsonLines(text) : parseStructured(text));
  return {
    header,
    count: rows.length,
    notes: [],
    prefersComma: false,
    rows: (indexes) => Array.from(indexes, (index) => rows[index] ?? []),
  };
}
