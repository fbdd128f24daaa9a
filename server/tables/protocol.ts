import type { ColumnSummary, TablePage, TableSelection } from '@/lib/kinds/table';

export interface TableBytes {
  name: string;
  bytes: Uint8Array;
  /** Set when these are only the first bytes of the file. */
  partial: boolean;
}

export interface PageQuery extends TableSelection {
  offset: number;
  limit: number;
}

/** What the worker can be asked about its table. */
export interface Answers {
  page: TablePage;
  /** Empty past the last row. */
  csv: string;
  summary: ColumnSummary[];
}

export interface Question<Kind extends keyof Answers = keyof Answers> {
  kind: Kind;
  query: PageQuery;
  /** Replaces the table that the worker holds. */
  file?: TableBytes;
}

export type Reply = { answer: Answers[keyof Answers] } | { refused: string };

export function formatOf(name: string): 'csv' | 'lines' | 'json' | 'yaml' | 'frame' {
  if (name.endsWith('.frame')) return 'frame';
  if (/\.(jsonl|ndjson)$/i.test(name)) return 'lines';
  if (/\.json$/i.test(name)) return 'json';
  return /\.ya?ml$/i.test(name) ? 'yaml' : 'csv';
}
