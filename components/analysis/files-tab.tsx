import clsx from 'clsx';
import { fromEvent } from 'file-selector';
import { Eraser, FolderOpen, Upload } from 'lucide-react';
import { type DragEvent, useRef, useState } from 'react';
import { api, trpc } from '@/components/api/client';
import { useLive } from '@/components/live/live-provider';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Select } from '@/components/ui/input';
import { toastError } from '@/components/ui/toast';
import { openDialog } from '@/components/workbook/dialogs';
import { Loaded } from '@/components/workbook/loaded';
import { countOf, formatSize, upload, type WorkspacePlace } from './files';
import { FolderView } from './folder-view';
import { workspaceChanged } from './state';
import { useRefresh } from './use-refresh';

function Footer({ document, workspace }: WorkspacePlace) {
  const key = { documentId: document.id, workspace };
  const size = trpc.workspaces.size.useQuery(key, { refetchOnWindowFocus: false });
  useRefresh(size);
  const clear = (): void =>
    openDialog(import('@/components/workbook/form-dialog'), {
      title: `Clear the workspace “${workspace}”?`,
      description:
        'Its files, packages, state and variables are removed for good. Documents and the results on pages stay.',
      submit: 'Clear workspace',
      danger: true,
      onSubmit: () => api.workspaces.clear.mutate(key).then(workspaceChanged),
    });
  return (
    <div className="flex h-11 shrink-0 items-center justify-between border-t pr-2 pl-4">
      <span role="status" className="truncate text-muted text-xs tabular-nums">
        {size.data
          ? `${formatSize(size.data.bytes)} in ${countOf(size.data.files, 'file')}`
          : (size.error?.message ?? 'Measuring…')}
      </span>
      <Button size="sm" variant="ghost" icon={Eraser} onClick={clear}>
        Clear
      </Button>
    </div>
  );
}

function Files({ names }: { names: string[] }) {
  const { document } = useLive();
  const [{ workspace, path }, setPlace] = useState({ workspace: names[0] ?? '', path: '' });
  const [dropping, setDropping] = useState(false);
  const chooser = useRef<HTMLInputElement>(null);
  const place = { document, workspace, path };

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDropping(event.type === 'dragover');
    if (event.type === 'drop') fromEvent(event).then((files) => upload(place, files as File[]), toastError);
  }

  return (
    <section
      aria-label="Workspace files"
      className={clsx(
        'flex min-h-0 flex-1 flex-col',
        dropping && 'bg-accent-soft outline-2 outline-accent -outline-offset-2',
      )}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <div className="flex gap-2 px-3 pt-3">
        <Select
          aria-label="Workspace name"
          className="flex-1"
          value={workspace}
          onChange={({ target }) => setPlace({ workspace: target.value, path: '' })}
        >
          {[...new Set([...names, workspace])].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
        <Button icon={Upload} onClick={() => chooser.current?.click()}>
          Upload
        </Button>
        <input
          ref={chooser}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            upload(place, [...(target.files ?? [])]);
            target.value = '';
          }}
        />
      </div>
      <FolderView
        key={`${workspace}/${path}`}
        place={place}
        onEnter={(next) => setPlace({ workspace, path: next })}
      />
      <Footer {...place} />
    </section>
  );
}

export function FilesTab() {
  const names = trpc.workspaces.names.useQuery({ documentId: useLive().document.id }, { gcTime: 0 });
  useRefresh(names);
  return (
    <Loaded query={names}>
      {(all) =>
        all.length > 0 ? (
          <Files names={all} />
        ) : (
          <EmptyState icon={FolderOpen} title="No workspace yet">
            Add a block and run it. The folder that it runs in is shown here.
          </EmptyState>
        )
      }
    </Loaded>
  );
}
