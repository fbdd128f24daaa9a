import type { DocumentEntry } from '@/lib/documents/types';
import { type ShownFile, shownFile } from './shown-file';

type Entry = Pick<DocumentEntry, 'projectId' | 'path' | 'kind'>;

/** How a document is viewed, if it has a view besides its text. */
export function viewKindOf({ kind, path }: Entry): string | undefined {
  if (['compose', 'records', 'tree', 'chart'].includes(kind)) return kind;
  if (/\.(csv|tsv|jsonl|ndjson)$/i.test(path)) return 'records';
  if (/\.(md|markdown)$/i.test(path)) return 'markdown';
  return /\.svg$/i.test(path) ? 'svg' : /\.html?$/i.test(path) ? 'html' : undefined;
}

export function documentFile(document: Entry, version?: string): ShownFile {
  const { projectId, path, kind } = document;
  const mime = kind === 'file' ? undefined : 'text/plain';
  return shownFile(
    { in: 'document', projectId, path },
    { name: path, kind: viewKindOf(document), mime, version },
  );
}
