import { ChartNoAxesColumn, FileDown, Search } from 'lucide-react';
import { useEffect, useState } from 'react';
import { api } from '@/components/api/client';
import { buttonClass } from '@/components/ui/button';
import { IconButton } from '@/components/ui/icon-button';
import { Spinner } from '@/components/ui/spinner';
import { API_ROOT } from '@/lib/documents/url';
import type { FileSource, TableSelection } from '@/lib/kinds/table';
import { Await } from '../await';
import type { RendererProps } from '../shown-file';
import { TableGrid } from '../table-grid';
import { TablePager } from '../table-pager';
import { useLoaded } from '../use-loaded';
import { useSummaries } from '../use-summaries';

const TYPING_PAUSE_MS = 200;
/** With more, some may be scrolled out of sight. */
const FEW_COLUMNS = 6;

function csvUrl(source: FileSource, { search = '', sort }: TableSelection): string {
  const order = sort && { column: String(sort.column), descending: String(sort.descending) };
  return `${API_ROOT}/tables/csv?${new URLSearchParams({ ...source, search, ...order })}`;
}

export default function RecordsOutput({ file, roomy }: RendererProps) {
  const limit = roomy ? 25 : 10;
  const [typed, setTyped] = useState('');
  const [{ offset, ...selection }, setView] = useState<TableSelection & { offset: number }>({ offset: 0 });
  // A large file's first rows come before it has all been read; asking again brings the total.
  const [glanced, setGlanced] = useState('');
  const query = { source: file.source, ...selection, offset, limit, glance: glanced !== file.url };
  const loaded = useLoaded(JSON.stringify([file.url, query]), (signal) =>
    api.tables.page.query(query, { signal }),
  );
  const total = loaded.loading ? undefined : loaded.value?.total;
  const summaries = useSummaries(file, loaded.value);

  useEffect(() => {
    if (total === null) setGlanced(file.url);
    else if (total !== undefined && offset > 0 && offset >= total)
      setView((view) => ({ ...view, offset: 0 }));
  }, [total, offset, file.url]);
  useEffect(() => {
    const search = typed.trim() || undefined;
    const apply = (): void =>
      setView((view) => (view.search === search ? view : { ...view, search, offset: 0 }));
    const timer = setTimeout(apply, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <Await loaded={loaded}>
      {(page) => (
        <div aria-busy={loaded.loading}>
          <div className="overflow-hidden rounded-md border">
            <div className="overflow-x-auto">
              <TableGrid
                page={page}
                label={file.name}
                summaries={summaries.value}
                sort={selection.sort}
                onSort={(sort) => setView({ ...selection, sort, offset: 0 })}
              />
            </div>
            {page.rows.length === 0 && (
              <p className="border-t p-4 text-center text-muted text-sm">
                {selection.search ? 'No row matches this search.' : 'This table has no rows.'}
              </p>
            )}
            <div className="flex flex-wrap items-center gap-1 border-t px-1.5 py-1">
              <label className="flex h-7 items-center gap-1.5 rounded-md px-1.5 text-muted focus-within:bg-hover">
                {loaded.loading ? (
                  <Spinner className="size-3.5!" />
                ) : (
                  <Search aria-hidden className="size-3.5" />
                )}
                <input
                  type="search"
                  aria-label={`Search ${file.name}`}
                  placeholder="Search"
                  maxLength={200}
                  className="w-36 text-[13px] text-ink outline-none"
                  value={typed}
                  onChange={(event) => setTyped(event.target.value)}
                />
              </label>
              {page.columns.length > FEW_COLUMNS && (
                <span className="text-muted text-xs">{page.columns.length} columns</span>
              )}
              <TablePager
                offset={offset}
                size={limit}
                total={page.total}
                onTurn={(to) => setView({ ...selection, offset: to })}
              />
              <IconButton
                size="sm"
                icon={ChartNoAxesColumn}
                label="Column summaries"
                aria-pressed={summaries.shown}
                className={summaries.loading ? 'animate-pulse' : undefined}
                onClick={summaries.toggle}
              />
              <a
                href={csvUrl(file.source, selection)}
                download
                aria-label="Download these rows as CSV"
                className={buttonClass({ variant: 'ghost', size: 'sm' })}
              >
                <FileDown aria-hidden className="size-3.5" />
                CSV
              </a>
            </div>
          </div>
          {[...page.notes, ...(summaries.error ? [summaries.error] : [])].map((note) => (
            <p key={note} className="mt-1 text-muted text-xs">
              {note}
            </p>
          ))}
        </div>
      )}
    </Await>
  );
}
