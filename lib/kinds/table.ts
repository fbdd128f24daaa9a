export const columnTypes = ['number', 'date', 'boolean', 'text'] as const;
export type ColumnType = (typeof columnTypes)[number];

export interface Column {
  name: string;
  type: ColumnType;
  /** A data frame's own word for the type, such as `int64`. */
  dtype?: string;
}

/** A whole column at a glance. Numbers and dates have a range and a histogram, and the rest is counted. */
export type ColumnSummary = { missing: number } & (
  | { min: string; max: string; mean: number | null; bins: number[] }
  | { distinct: number; commonest: { value: string; count: number }[] }
);

/** Cells are the file's own text. A column's type decides how it sorts and aligns, never what it shows. */
export type Row = string[];

/** Which rows, in which order. */
export interface TableSelection {
  search?: string;
  sort?: { column: number; descending: boolean };
}

export interface TablePage {
  columns: Column[];
  rows: Row[];
  /** How many rows match; null when only the start of the file was read. */
  total: number | null;
  /** What a reader should know about how the file was understood. */
  notes: string[];
}

/** Where a file's bytes are kept. */
export type FileSource =
  | { in: 'run'; runId: string; hash: string; name: string }
  | { in: 'workspace'; projectId: string; uri: string; base: string }
  | { in: 'document'; projectId: string; path: string };
