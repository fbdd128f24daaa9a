import { useState } from 'react';
import { api } from '@/components/api/client';
import type { TablePage } from '@/lib/kinds/table';
import type { ShownFile } from './shown-file';
import { useLoaded } from './use-loaded';

/** Summarising more than this takes long enough to hold up turning a page. */
const UNASKED_CELLS = 2_000_000;

function showsUnasked({ columns, rows, total }: TablePage): boolean {
  const isFrame = columns.some(({ dtype }) => dtype);
  return isFrame && total !== null && total > rows.length && total * columns.length <= UNASKED_CELLS;
}

/** A table's column summaries. They come unasked for a data frame that has more rows than are in view. */
export function useSummaries(file: ShownFile, page: TablePage | undefined) {
  const [chosen, setChosen] = useState<boolean>();
  // Decided by the first page, since a search changes the total.
  if (page && chosen === undefined) setChosen(showsUnasked(page));
  const shown = chosen ?? false;
  const loaded = useLoaded(`${shown} ${file.url}`, async (signal) =>
    shown ? api.tables.summary.query({ source: file.source }, { signal }) : undefined,
  );
  return {
    shown,
    loading: shown && loaded.loading,
    value: loaded.loading ? undefined : loaded.value,
    error: loaded.error,
    toggle: () => setChosen(!shown),
  };
}
