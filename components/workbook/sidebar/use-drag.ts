import { type DragEvent, useRef, useState } from 'react';
import { api } from '@/components/api/client';
import { toastError } from '@/components/ui/toast';
import { folderOf, isWithin, joinPath, nameOf } from '@/lib/documents/paths';
import { atLeast } from '@/lib/documents/types';
import { rootOf, type View } from '../shell/view';
import { upload } from './actions';
import type { Item } from './items';

const ITEM = 'application/x-damogran-item';

/** Beside a page, or else into a folder. */
export type Drop = { folder: string; beside?: { targetId: string; side: 'before' | 'after' } };

/** Dragging in the sidebar: a page to a new place, anything into a section, and files from the desktop. */
export function useDrag(view: View) {
  const dragged = useRef<Item>(null);
  const [drop, setDrop] = useState<Drop | null>(null);
  const editable = atLeast(view.role, 'editor');

  // A row that scrolls out of sight is gone and never hears that its drag ended, so the drag itself says whose it is.
  const itemOf = (event: DragEvent) => (event.dataTransfer.types.includes(ITEM) ? dragged.current : null);

  /** Without `over`, the pointer is on the empty part of the list. */
  function dropAt(event: DragEvent, over?: Item): Drop | null {
    const item = itemOf(event);
    const folder = !over ? rootOf(view) : over.entry ? folderOf(over.path) : over.path;
    if (!item) return editable && event.dataTransfer.types.includes('Files') ? { folder } : null;
    if (over?.path === item.path || isWithin(folder, item.path)) return null;
    if (item.entry?.kind !== 'page' || over?.entry?.kind !== 'page') {
      return folder === folderOf(item.path) ? null : { folder };
    }
    const { top, height } = event.currentTarget.getBoundingClientRect();
    return {
      folder,
      beside: { targetId: over.entry.id, side: event.clientY < top + height / 2 ? 'before' : 'after' },
    };
  }

  function finish({ folder, beside }: Drop, event: DragEvent): Promise<unknown> {
    const item = itemOf(event);
    const files = [...event.dataTransfer.files];
    if (!item) return upload(view, files, folder === rootOf(view) ? undefined : folder);
    if (beside && item.entry) return api.apps.arrange.mutate({ id: item.entry.id, ...beside });
    return api.apps.move.mutate({
      projectId: view.projectId,
      from: item.path,
      to: joinPath(folder, nameOf(item.path)),
    });
  }

  function end(): void {
    dragged.current = null;
    setDrop(null);
  }

  return {
    drop,
    source: (item: Item) => ({
      draggable: editable,
      onDragStart(event: DragEvent) {
        event.dataTransfer.setData(ITEM, item.path);
        dragged.current = item;
      },
      onDragEnd: end,
    }),
    target: (over?: Item) => ({
      onDragOver(event: DragEvent) {
        event.stopPropagation();
        const next = dropAt(event, over);
        if (next) event.preventDefault();
        setDrop((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
      },
      onDragLeave: () => setDrop(null),
      onDrop(event: DragEvent) {
        event.stopPropagation();
        event.preventDefault();
        const place = dropAt(event, over);
        if (place) finish(place, event).catch(toastError);
        end();
      },
    }),
  };
}

export type Drag = ReturnType<typeof useDrag>;
