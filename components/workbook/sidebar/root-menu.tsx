'use client';

import { ChevronDown, Download, FolderOpen, KeyRound, PenLine, Settings2, Trash2 } from 'lucide-react';
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { toastError } from '@/components/ui/toast';
import { APP_FILE, joinPath } from '@/lib/documents/paths';
import { atLeast } from '@/lib/documents/types';
import { documentUrl } from '@/lib/documents/url';
import { openDialog } from '../dialogs';
import { Initial } from '../initial';
import { downloadZip, useGo } from '../navigation';
import { rootOf, titleOf, type View } from '../shell/view';
import { moveToTrash } from './actions';

/** The name of the workbook or project, and what can be done with the whole of it. */
export function RootMenu({ view }: { view: View }) {
  const go = useGo();
  const { projectId, app, project, role } = view;
  const title = titleOf(view);
  const secretsUrl = `/settings/secrets?${new URLSearchParams({ of: app?.id ?? projectId })}`;

  async function remove(path: string): Promise<void> {
    await moveToTrash(projectId, { path, label: title }, go);
    go('/');
  }

  return (
    <Menu
      className="w-60"
      trigger={
        <button
          type="button"
          aria-label={`Menu of ${title}`}
          className="flex h-8 w-full items-center gap-1.5 rounded-md px-1.5 font-semibold text-sm hover:bg-hover"
        >
          <Initial of={title} />
          <span className="truncate">{title}</span>
          <ChevronDown aria-hidden className="size-3.5 shrink-0 text-faint" />
        </button>
      }
    >
      {atLeast(role, app ? 'editor' : 'owner') && (
        <MenuItem icon={PenLine} onSelect={() => openDialog(import('./details-dialog'), { view })}>
          {app ? 'Name and description' : 'Rename project'}
        </MenuItem>
      )}
      {app && atLeast(role, 'editor') && (
        <MenuItem
          icon={Settings2}
          onSelect={() => go(documentUrl(projectId, joinPath(app.folder, APP_FILE)))}
        >
          Edit {APP_FILE}
        </MenuItem>
      )}
      {role === 'owner' && (
        <MenuItem icon={KeyRound} onSelect={() => go(secretsUrl)}>
          Secrets
        </MenuItem>
      )}
      <MenuItem icon={Download} onSelect={() => downloadZip(projectId, rootOf(view))}>
        Download as zip
      </MenuItem>
      {app?.folder && project && (
        <MenuItem icon={FolderOpen} onSelect={() => go(documentUrl(projectId, ''))}>
          Open project {project.name}
        </MenuItem>
      )}
      {app?.folder && role === 'owner' && (
        <>
          <MenuSeparator />
          <MenuItem icon={Trash2} danger onSelect={() => remove(app.folder).catch(toastError)}>
            Move workbook to trash
          </MenuItem>
        </>
      )}
    </Menu>
  );
}
