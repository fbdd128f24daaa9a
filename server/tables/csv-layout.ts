import Papa from 'papaparse';

export interface CsvLayout {
  delimiter: string;
  /** How many rows that are not empty stand above the header. */
  titleRows: number;
}

/** On a tie the earlier one wins: commas also turn up inside numbers and sentences. */
const DELIMITERS = ['\t', ';', ',', '|', ', ', '; '];
const SAMPLE_ROWS = 60;
const SAMPLE_CHARS = 256 * 1024;
/** Stands in for the delimiter of a file with one column. */
const NO_DELIMITER = '\x1f';

/** The number of cells up to the last one that holds something. */
export function extentOf(row: string[]): number {
  return row.findLastIndex((cell) => cell.trim() !== '') + 1;
}

function commonest(values: number[]): { value: number; times: number } {
  const times = (value: number): number => values.filter((other) => other === value).length;
  const [value = 0] = values.toSorted((a, b) => times(b) - times(a) || b - a);
  return { value, times: times(value) };
}

function isNumeric(cell: string): boolean {
  return /^[-+]?\d[\d.,]*$/.test(cell.trim());
}

/** Finds the delimiter that gives most rows the same width, and the first row that spans the data. */
export function layoutOf(text: string): CsvLayout {
  const sample = text.slice(0, SAMPLE_CHARS);
  const [best] = DELIMITERS.map((delimiter) => {
    const parsed = Papa.parse<string[]>(sample, { delimiter, newline: '\n', preview: SAMPLE_ROWS });
    const rows = parsed.data.filter(extentOf);
    const widths = rows.map((row) => row.length);
    const split = commonest(widths.filter((width) => width > 1));
    const isTable = (widths[0] ?? 0) > 1 || (widths.at(-1) ?? 0) > 1 || split.times * 2 >= rows.length;
    // A delimiter that needs no title rows beats one that fits as many rows further down.
    return { delimiter, rows, score: isTable ? split.times + Number(widths[0] === split.value) : 0 };
  }).toSorted((a, b) => b.score - a.score);
  if (!best?.score) return { delimiter: NO_DELIMITER, titleRows: 0 };

  const { delimiter, rows } = best;
  const extents = rows.map(extentOf);
  const width = commonest(extents.filter((extent) => extent > 1)).value;
  const first = extents.findIndex((extent) => extent >= width);
  if (first <= 0) return { delimiter, titleRows: 0 };
  // Numbers make a row data, and the row above it a header that leaves its last columns unnamed.
  const above = rows[first - 1] ?? [];
  const isData = rows[first]?.some(isNumeric) && (extentOf(above) > 1 || rows[first]?.every(isNumeric));
  if (!isData) return { delimiter, titleRows: first };
  return { delimiter: above.length === 1 ? NO_DELIMITER : delimiter, titleRows: first - 1 };
}
