'use client';

import { Trash2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { trpc } from '@/components/api/client';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { IconButton } from '@/components/ui/icon-button';
import { toastError } from '@/components/ui/toast';
import { isWithin, pathFrom } from '@/lib/documents/paths';
import { documentUrl } from '@/lib/documents/url';
import { formatMoment } from '../dates';
import { closeDialog } from '../dialogs';
import { Loaded } from '../loaded';
import { useGo } from '../navigation';
import { Row, Rows } from '../rows';
import { rootOf, type View } from '../shell/view';

export default function TrashDialog({ view }: { view: View }) {
  const go = useGo();
  const { projectId } = view;
  const root = rootOf(view);
  const [doomed, setDoomed] = useState<string>();
  const trash = trpc.trash.list.useQuery(
    { projectId },
    { gcTime: 0, select: (entries) => entries.filter(({ path }) => path !== root && isWithin(path, root)) },
  );
  const purge = trpc.trash.purge.useMutation({ onError: toastError, onSettled: () => trash.refetch() });
  const restore = trpc.trash.restore.useMutation({
    onError: toastError,
    onSuccess(path) {
      closeDialog();
      go(documentUrl(projectId, path));
    },
  });

  return (
    <Dialog
      title="Trash"
      description="What was deleted stays here, with its history, until an owner deletes it for good."
      size="md"
      onClose={closeDialog}
    >
      <Loaded query={trash}>
        {(entries) =>
          entries.length === 0 ? (
            <EmptyState icon={Trash2} title="The trash is empty" />
          ) : (
            <Rows label="Deleted documents">
              {entries.map(({ id, path, trashedAt }) => (
                <Row key={id} title={pathFrom(root, path)} detail={`Deleted ${formatMoment(trashedAt)}`}>
                  {doomed === id ? (
                    <>
                      <Button size="sm" autoFocus onClick={() => setDoomed(undefined)}>
                        Keep
                      </Button>
                      <Button
                        size="sm"
                        variant="danger"
                        busy={purge.isPending}
                        onClick={() => purge.mutate({ id })}
                      >
                        Delete for good
                      </Button>
                    </>
                  ) : (
                    <div className="flex items-center gap-1">
                      <Button
                        size="sm"
                        icon={Undo2}
                        disabled={restore.isPending}
                        onClick={() => restore.mutate({ id })}
                      >
                        Restore
                      </Button>
                      {view.role === 'owner' && (
                        <IconButton icon={Trash2} label="Delete…" onClick={() => setDoomed(id)} />
                      )}
                    </div>
                  )}
                </Row>
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Dialog>
  );
}
