import { keepPreviousData } from '@tanstack/react-query';
import { ChevronRight, FolderOpen, SearchX } from 'lucide-react';
import { Fragment, useDeferredValue, useEffect, useState } from 'react';
import { trpc } from '@/components/api/client';
import { TablePager } from '@/components/outputs/table-pager';
import { EmptyState } from '@/components/ui/empty-state';
import { Input } from '@/components/ui/input';
import { Loaded } from '@/components/workbook/loaded';
import { foldersAbove, joinPath, nameOf } from '@/lib/documents/paths';
import { limits } from '@/lib/limits';
import { FileRow } from './file-row';
import type { WorkspacePlace } from './files';
import { useRefresh } from './use-refresh';

const PAGE_SIZE = 50;

interface Props {
  place: WorkspacePlace;
  onEnter(path: string): void;
}

function Trail({ place: { workspace, path }, onEnter }: Props) {
  return (
    <nav aria-label="Folder" className="flex flex-wrap items-center px-2.5 pb-1 text-[13px] text-muted">
      {[...new Set(['', ...foldersAbove(path)])].map((folder) => (
        <Fragment key={folder}>
          <button
            type="button"
            className="max-w-40 truncate rounded px-1.5 py-0.5 hover:bg-hover"
            onClick={() => onEnter(folder)}
          >
            {nameOf(folder) || workspace}
          </button>
          <ChevronRight aria-hidden className="size-3.5" />
        </Fragment>
      ))}
      <span className="truncate px-1.5 font-medium text-ink">{nameOf(path)}</span>
    </nav>
  );
}

/** One folder, a page at a time, so that its size does not matter. */
export function FolderView({ place, onEnter }: Props) {
  const { document, workspace, path } = place;
  const [view, setView] = useState({ search: '', offset: 0 });
  const { search, offset } = useDeferredValue(view);
  const list = trpc.workspaces.list.useQuery(
    { documentId: document.id, workspace, path, search, offset, limit: PAGE_SIZE },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  useRefresh(list);
  const total = list.data?.total ?? 0;
  useEffect(() => setView((now) => (now.offset < total ? now : { ...now, offset: 0 })), [total]);

  return (
    <>
      <div className="px-3 py-2">
        <Input
          type="search"
          aria-label="Filter by name"
          placeholder="Filter by name"
          maxLength={limits.searchCharacters}
          value={view.search}
          onChange={({ target }) => setView({ search: target.value, offset: 0 })}
        />
      </div>
      {path && <Trail place={place} onEnter={onEnter} />}
      <div key={offset} className="flex min-h-0 flex-1 flex-col overflow-y-auto px-2">
        <Loaded query={list}>
          {({ entries }) =>
            entries.length > 0 ? (
              <ul aria-label="Files">
                {entries.map((entry) => (
                  <FileRow
                    key={entry.name}
                    entry={entry}
                    place={{ ...place, path: joinPath(path, entry.name) }}
                    onEnter={onEnter}
                  />
                ))}
              </ul>
            ) : search ? (
              <EmptyState icon={SearchX} title="No name in this folder matches" />
            ) : (
              <EmptyState icon={FolderOpen} title="Nothing here yet">
                Drop files or folders here, and blocks can open them by name.
              </EmptyState>
            )
          }
        </Loaded>
      </div>
      {total > PAGE_SIZE && (
        <div className="flex shrink-0 border-t px-2 py-1">
          <TablePager
            noun="file"
            offset={offset}
            size={PAGE_SIZE}
            total={total}
            onTurn={(to) => setView({ ...view, offset: to })}
          />
        </div>
      )}
    </>
  );
}
