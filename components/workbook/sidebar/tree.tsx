'use client';

import clsx from 'clsx';
import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from 'react';
import { foldersAbove } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';
import { rootOf, type View } from '../shell/view';
import { itemsByFolder, visibleRows } from './items';
import { ROW_HEIGHT, TreeItem } from './tree-item';
import { useDrag } from './use-drag';

/** Rows that are drawn past either edge, so that scrolling and the Tab key find them there. */
const SPARE_ROWS = 6;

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
  const [topRow, setTopRow] = useState(0);
  const drawn = Math.ceil(Math.max(screen.height, innerHeight) / ROW_HEIGHT) + 2 * SPARE_ROWS;
  const first = Math.max(0, Math.min(topRow - SPARE_ROWS, rows.length - drawn));

  useEffect(() => {
    const above = foldersAbove(path ?? '').map((folder) => [folder, true] as const);
    if (above.length > 0) setToggled((before) => new Map([...before, ...above]));
  }, [path]);

  const revealed = useRef<string>(undefined);
  useEffect(() => {
    const index = revealed.current === path ? -1 : rows.findIndex((row) => row.path === path);
    if (index < 0) return;
    revealed.current = path;
    const list = scroller.current;
    if (!list) return;
    const top = index * ROW_HEIGHT;
    if (top < list.scrollTop || top + ROW_HEIGHT > list.scrollTop + list.clientHeight)
      list.scrollTop = top - list.clientHeight / 2;
  }, [rows, path]);

  return (
    <nav
      ref={scroller}
      aria-label="Documents"
      onKeyDown={moveFocus}
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
      {...drag.target()}
      className={clsx(
        'min-h-0 flex-1 overflow-y-auto px-2 py-0.5',
        drag.drop?.folder === root && !drag.drop.beside && 'bg-accent-soft',
      )}
    >
      {rows.length === 0 && <p className="px-2 py-1 text-muted text-sm">Nothing here yet.</p>}
      <ul className="relative" style={{ height: rows.length * ROW_HEIGHT }}>
        {rows.slice(first, first + drawn).map((row, at) => (
          <TreeItem
            key={row.entry?.id ?? row.path}
            view={view}
            row={row}
            top={(first + at) * ROW_HEIGHT}
            drag={drag}
            onOpen={onOpen}
            onToggle={() => setToggled(new Map(toggled).set(row.path, !row.expanded))}
          />
        ))}
      </ul>
    </nav>
  );
}
