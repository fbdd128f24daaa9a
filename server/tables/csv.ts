import Papa from 'papaparse';
import { Refusal } from '@/lib/errors';
import { extentOf, layoutOf } from './csv-layout';
import type { Table } from './table';

/** Keeps the text and where each row lies in it. Cells are split on demand, so memory stays near the file's size. */
export function readCsv(whole: string, partial: boolean): Table {
  const text = whole.replace(/^sep=.\n/i, '\n');
  const { delimiter, titleRows } = layoutOf(text);
  const format = { delimiter, newline: '\n' } as const;
  const titles: string[] = [];
  const [starts, ends]: [number[], number[]] = [[], []];
  let names: string[] | undefined;
  let width = 0;
  let position = 0;

  Papa.parse<string[]>(text, {
    ...format,
    step({ data: row, errors, meta }) {
      const start = position;
      position = meta.cursor;
      // The start of a file may end inside a quoted cell.
      if (partial && errors[0]?.code === 'MissingQuotes') return;
      if (errors[0]) {
        const line = text.slice(0, start).split('\n').length;
        const advice = 'A quote inside a quoted cell is written twice.';
        throw new Refusal(
          'bad_input',
          `Line ${line} has a quoted cell that is not closed properly. ${advice}`,
        );
      }
      const extent = extentOf(row);
      if (extent === 0) return;
      if (titles.length < titleRows) return void titles.push(row.filter(Boolean).join(' '));
      width = Math.max(width, extent);
      if (names) {
        starts.push(start);
        ends.push(position);
      } else names = row;
    },
  });

  const line = (index: number): string => text.slice(starts[index], ends[index]).replace(/\n$/, '');
  return {
    header: Array.from({ length: width }, (_, place) => ({
      name: names?.[place]?.trim() || `Column ${place + 1}`,
    })),
    count: starts.length,
    notes: titles.length > 0 ? [`Above the header: ${titles.join(' · ')}`] : [],
    prefersComma: delimiter.startsWith(';'),
    line,
    rows: (indexes) =>
      Papa.parse<string[]>(Array.from(indexes, line).join('\n'), format).data.map((row) =>
        row.map((cell) => cell.trim()),
      ),
  };
}
