'use client';

import clsx from 'clsx';
import { ChevronRight, House } from 'lucide-react';
import { documentUrl } from '@/lib/documents/url';
import { DocumentIcon } from '../document-icon';
import { Initial } from '../initial';
import { GoLink } from '../navigation';
import type { View } from '../shell/view';
import { ItemMenu } from './item-menu';
import type { TreeRow } from './items';
import type { Drag } from './use-drag';

export const ROW_HEIGHT = 30;

const marks = {
  before: 'shadow-[0_-2px_0_var(--color-accent)]',
  after: 'shadow-[0_2px_0_var(--color-accent)]',
};

interface TreeItemProps {
  view: View;
  row: TreeRow;
  top: number;
  drag: Drag;
  onToggle(): void;
  onOpen(): void;
}

export function TreeItem({ view, row, top, drag, onToggle, onOpen }: TreeItemProps) {
  const { path, label, entry, depth, expanded } = row;
  const current = entry !== undefined && entry.id === view.document?.id;
  const beside = drag.drop?.beside;
  const main = {
    className: 'flex h-full min-w-0 flex-1 items-center gap-1.5 rounded-md pr-1 text-left -outline-offset-2',
    style: { paddingLeft: 6 + depth * 14 },
    'data-row': true,
    ...drag.source(row),
  };
  return (
    <li
      {...drag.target(row)}
      style={{ top, height: ROW_HEIGHT }}
      className={clsx(
        'group absolute inset-x-0 flex items-center pr-1 text-sm',
        current ? 'bg-active font-medium text-ink' : 'text-muted hover:bg-hover',
        beside && beside.targetId === entry?.id ? marks[beside.side] : 'rounded-md',
        !beside && drag.drop?.folder === path && 'bg-accent-soft',
      )}
    >
      {expanded === undefined ? (
        <GoLink
          {...main}
          href={documentUrl(view.projectId, path)}
          aria-current={current ? 'page' : undefined}
          onClick={onOpen}
        >
          {entry ? <DocumentIcon entry={entry} /> : <Initial of={label} />}
          <span className="truncate">{label}</span>
          {path === view.app?.landingPage && <House aria-hidden className="size-3 shrink-0 text-faint" />}
        </GoLink>
      ) : (
        <button {...main} type="button" aria-expanded={expanded} onClick={onToggle}>
          <ChevronRight
            aria-hidden
            className={clsx(
              'mx-0.5 size-4 shrink-0 text-faint transition-transform',
              expanded && 'rotate-90',
            )}
          />
          <span className="truncate font-medium">{label}</span>
        </button>
      )}
      <ItemMenu
        view={view}
        item={row}
        size="sm"
        label={`Actions for ${label}`}
        className="pointer-fine:opacity-0 focus-visible:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100"
      />
    </li>
  );
}
