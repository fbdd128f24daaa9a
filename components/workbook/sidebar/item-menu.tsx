'use client';

import {
  ArrowDown,
  ArrowUp,
  Copy,
  Download,
  Ellipsis,
  FastForward,
  FileOutput,
  FolderInput,
  House,
  PenLine,
  Plus,
  ShieldCheck,
  Trash2,
  Upload,
} from 'lucide-react';
import { api } from '@/components/api/client';
import { documentBytesUrl } from '@/components/api/urls';
import { runAll } from '@/components/compose/run-all';
import { useStore } from '@/components/live/store';
import { IconButton } from '@/components/ui/icon-button';
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { toast, toastError } from '@/components/ui/toast';
import { verifyAsked } from '@/components/verify/slot';
import { isWithin, pathFrom } from '@/lib/documents/paths';
import { atLeast, type DocumentEntry } from '@/lib/documents/types';
import { documentUrl } from '@/lib/documents/url';
import { openDialog } from '../dialogs';
import { download, downloadZip, useGo } from '../navigation';
import { rootOf, type View } from '../shell/view';
import { chooseUploads, exportPage, moveToTrash, newDocument } from './actions';
import type { Item, TreeRow } from './items';

interface Props {
  view: View;
  item: Item & Pick<TreeRow, 'above' | 'below'>;
}

function Entries({ view, item }: Props) {
  const go = useGo();
  const { projectId, app } = view;
  const { path, label, entry, above, below } = item;

  const run = useStore(runAll);
  const save = (
    <>
      {run && path === view.document?.path && (
        <MenuItem icon={FastForward} onSelect={run}>
          Run all blocks
        </MenuItem>
      )}
      {entry?.kind === 'page' && entry.id === view.document?.id && atLeast(view.role, 'runner') && (
        <MenuItem icon={ShieldCheck} onSelect={() => verifyAsked.set(entry.id)}>
          Verified run
        </MenuItem>
      )}
      <MenuItem
        icon={Download}
        onSelect={() =>
          entry ? download(`${documentBytesUrl(projectId, path)}?download`) : downloadZip(projectId, path)
        }
      >
        {entry ? 'Download' : 'Download as zip'}
      </MenuItem>
      {entry?.kind === 'page' && (
        <MenuItem icon={FileOutput} onSelect={() => exportPage(entry)}>
          Export…
        </MenuItem>
      )}
    </>
  );
  if (!atLeast(view.role, 'editor') || entry?.kind === 'app') return save;

  const arrange = (target: DocumentEntry, side: 'before' | 'after') =>
    entry && api.apps.arrange.mutate({ id: entry.id, targetId: target.id, side }).catch(toastError);

  async function duplicate(): Promise<void> {
    const copy = await api.documents.duplicate.mutate({ projectId, path });
    if (entry?.kind === 'page' && entry.title) {
      const { id } = await api.documents.open.query({ projectId, path: copy });
      await api.apps.retitle.mutate({ id, title: `${entry.title.slice(0, 190)} (copy)` });
    }
    go(documentUrl(projectId, copy));
  }

  async function makeLandingPage(folder: string): Promise<void> {
    await api.apps.update.mutate({ projectId, folder, landingPage: pathFrom(folder, path) });
    toast(`The workbook now opens on “${label}”.`);
  }

  async function remove(): Promise<void> {
    await moveToTrash(projectId, item, go);
    if (view.document && isWithin(view.document.path, path)) go(documentUrl(projectId, rootOf(view)));
  }

  return (
    <>
      {!entry && !item.app && (
        <>
          <MenuItem icon={Plus} onSelect={() => newDocument(view, path)}>
            New document here
          </MenuItem>
          <MenuItem icon={Upload} onSelect={() => chooseUploads(view, path)}>
            Upload here
          </MenuItem>
          <MenuSeparator />
        </>
      )}
      <MenuItem icon={PenLine} onSelect={() => openDialog(import('./rename-dialog'), { projectId, item })}>
        Rename
      </MenuItem>
      <MenuItem icon={Copy} onSelect={() => duplicate().catch(toastError)}>
        Duplicate
      </MenuItem>
      <MenuItem icon={FolderInput} onSelect={() => openDialog(import('./move-dialog'), { view, item })}>
        Move to…
      </MenuItem>
      {above && (
        <MenuItem icon={ArrowUp} onSelect={() => arrange(above, 'before')}>
          Move up
        </MenuItem>
      )}
      {below && (
        <MenuItem icon={ArrowDown} onSelect={() => arrange(below, 'after')}>
          Move down
        </MenuItem>
      )}
      {app && entry?.kind === 'page' && (
        <MenuItem icon={House} onSelect={() => makeLandingPage(app.folder).catch(toastError)}>
          Use as landing page
        </MenuItem>
      )}
      {save}
      <MenuSeparator />
      <MenuItem icon={Trash2} danger onSelect={() => remove().catch(toastError)}>
        Move to trash
      </MenuItem>
    </>
  );
}

interface ItemMenuProps extends Props {
  label: string;
  align?: 'start' | 'end';
  size?: 'sm';
  className?: string;
}

export function ItemMenu({ view, item, align = 'start', ...button }: ItemMenuProps) {
  return (
    <Menu align={align} trigger={<IconButton icon={Ellipsis} {...button} />}>
      <Entries view={view} item={item} />
    </Menu>
  );
}
