'use client';

import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from 'react';
import { foldersAbove } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';
import { rootOf, type View } from '../shell/view';
import { itemsByFolder, visibleRows } from './items';
import { ROW_HEIGHT, TreeItem } from './tree-item';
import { useDrag } from './use-drag';

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-row]')];
  const at = rows.indexOf(event.target as HTMLElement);
  if (!step || at < 0) return;
  event.preventDefault();
  rows[at + step]?.focus();
}

/** Draws only the rows that are in sight, so its cost does not grow with the project. */
export function Tree({
  view,
  documents,
  onOpen,
}: {
  view: View;
  documents: DocumentEntry[];
  onOpen(): void;
}) {
  const root = rootOf(view);
  const path = view.document?.path;
  const [toggled, setToggled] = useState(new Map<string, boolean>());
  const folders = useMemo(() => itemsByFolder(documents, root), [documents, root]);
  const rows = useMemo(() => visibleRows(folders, root, toggled), [folders, root, toggled]);
  const drag = useDrag(view);
  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    estimateSize: () => ROW_HEIGHT,
    getScrollElement: () => scroller.current,
    overscan: 6,
  });

  useEffect(() => {
    const above = foldersAbove(path ?? '').map((folder) => [folder, true] as const);
    if (above.length > 0) setToggled((before) => new Map([...before, ...above]));
  }, [path]);

  const revealed = useRef<string>(undefined);
  useEffect(() => {
    const index = revealed.current === path ? -1 : rows.findIndex((row) => row.path === path);
    if (index < 0) return;
    revealed.current = path;
    list.scrollToIndex(index);
  }, [rows, path, list]);

  return (
    <nav
      ref={scroller}
      aria-label="Documents"
      onKeyDown={moveFocus}
      {...drag.target()}
      className={clsx(
        'min-h-0 flex-1 overflow-y-auto px-2 py-0.5',
        drag.drop?.folder === root && !drag.drop.beside && 'bg-accent-soft',
      )}
    >
      {rows.length === 0 && <p className="px-2 py-1 text-muted text-sm">Nothing here yet.</p>}
      <ul className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          return (
            row && (
              <TreeItem
                key={row.entry?.id ?? row.path}
                view={view}
                row={row}
                top={start}
                drag={drag}
                onOpen={onOpen}
                onToggle={() => setToggled(new Map(toggled).set(row.path, !row.expanded))}
              />
            )
          );
        })}
      </ul>
    </nav>
  );
}
