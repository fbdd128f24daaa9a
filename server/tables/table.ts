import type { Records } from '@/lib/kinds/records';
import type { Row } from '@/lib/kinds/table';

/** A file that was understood as rows, whatever its format. */
export interface Table {
  header: Records['header'];
  count: number;
  notes: string[];
  prefersComma: boolean;
  /** A row may be shorter than the header, or have gaps. */
  rows(indexes: ArrayLike<number>): Row[];
  /** A row's undivided text, where the format has one, so that a search need not split every row. */
  line?(index: number): string;
  /** Where the format is kept by column, so that one column can be read without the others. */
  cell?(column: number, index: number): string;
  /** A column's sort keys, where the format holds numbers as such. */
  keys?(column: number): Float64Array | undefined;
}
