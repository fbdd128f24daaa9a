import { Download, Ellipsis, File, FilePlus2, Folder, Link2, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { Output } from '@/components/outputs/output';
import { Dialog } from '@/components/ui/dialog';
import { IconButton } from '@/components/ui/icon-button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { toast, toastError, toastWhile } from '@/components/ui/toast';
import { openDialog } from '@/components/workbook/dialogs';
import { useGo } from '@/components/workbook/navigation';
import { nameOf } from '@/lib/documents/paths';
import { documentUrl } from '@/lib/documents/url';
import type { WorkspaceFile } from '@/lib/runs/workspace';
import { formatSize, previewOf, urlOf, type WorkspacePlace } from './files';
import { workspaceChanged } from './state';

const icons = { file: File, folder: Folder, other: Link2 };

interface Props {
  entry: WorkspaceFile;
  place: WorkspacePlace;
  onEnter(path: string): void;
}

export function FileRow({ entry: { name, type, size, modifiedAt }, place, onEnter }: Props) {
  const [previewing, setPreviewing] = useState(false);
  const go = useGo();
  const Icon = icons[type];
  const key = { documentId: place.document.id, workspace: place.workspace, path: place.path };
  const changed = `changed ${new Date(modifiedAt).toLocaleString()}`;

  function download(): void {
    Object.assign(document.createElement('a'), { href: `${urlOf(place)}&download`, download: name }).click();
  }

  function save(): void {
    toastWhile(`Saving ${name}…`, api.workspaces.save.mutate(key)).then((path) => {
      const run = (): void => go(documentUrl(place.document.projectId, path));
      toast(`Saved as the document ${nameOf(path)}.`, { label: 'Open', run });
    }, toastError);
  }

  const remove = (): void =>
    openDialog(import('@/components/workbook/form-dialog'), {
      title: `Delete “${name}”?`,
      description: 'A workspace has no trash, so this cannot be undone.',
      submit: 'Delete',
      danger: true,
      onSubmit: () => api.workspaces.remove.mutate(key).then(workspaceChanged),
    });

  return (
    <li className="group flex items-center rounded-md pr-1 hover:bg-hover">
      <button
        type="button"
        title={`${name}, ${changed}`}
        className="flex h-8 min-w-0 flex-1 items-center gap-2 rounded-md px-2 text-left text-sm -outline-offset-2"
        onClick={() => (type === 'folder' ? onEnter(place.path) : setPreviewing(true))}
      >
        <Icon aria-hidden className="size-4 shrink-0 text-muted" />
        <span className="flex-1 truncate">{name}</span>
        {type === 'file' && (
          <span className="shrink-0 text-muted text-xs tabular-nums">{formatSize(size)}</span>
        )}
      </button>
      <Menu
        align="end"
        trigger={
          <IconButton
            icon={Ellipsis}
            size="sm"
            label={`Actions for ${name}`}
            className="opacity-0 pointer-coarse:opacity-100 focus-visible:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100"
          />
        }
      >
        {type !== 'folder' && (
          <>
            <MenuItem icon={Download} onSelect={download}>
              Download
            </MenuItem>
            <MenuItem icon={FilePlus2} onSelect={save}>
              Save as a document
            </MenuItem>
          </>
        )}
        <MenuItem icon={Trash2} danger onSelect={remove}>
          Delete
        </MenuItem>
      </Menu>
      {previewing && (
        <Dialog
          title={name}
          description={`${formatSize(size)}, ${changed}`}
          size="lg"
          onClose={() => setPreviewing(false)}
        >
          <Output file={previewOf(place, modifiedAt)} />
        </Dialog>
      )}
    </li>
  );
}
