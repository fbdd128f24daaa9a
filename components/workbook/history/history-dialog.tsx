'use client';

import { useState } from 'react';
import { trpc } from '@/components/api/client';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { ShowOlder } from '@/components/ui/show-older';
import { toast, toastError } from '@/components/ui/toast';
import { labelOf } from '@/lib/documents/names';
import type { OpenDocument } from '@/lib/documents/types';
import { formatMoment } from '../dates';
import { closeDialog } from '../dialogs';
import { Loaded } from '../loaded';
import { Version } from './version';

/** A shorter answer than this is the end of the history. */
const FULL_PAGE = 100;

export default function HistoryDialog({ document }: { document: OpenDocument }) {
  const documentId = document.id;
  const [chosenId, setChosenId] = useState<number>();
  const history = trpc.revisions.list.useInfiniteQuery(
    { documentId },
    { gcTime: 0, getNextPageParam: (page) => page[FULL_PAGE - 1]?.id },
  );
  const restore = trpc.revisions.restore.useMutation({
    onError: toastError,
    onSuccess() {
      closeDialog();
      toast('The version is restored. The one that it replaced is in the history.');
    },
  });

  const all = history.data?.pages.flat() ?? [];
  // The oldest one that is loaded waits for the next page, which holds the version to compare it with.
  const listed = history.hasNextPage ? all.slice(0, -1) : all;
  const at = Math.max(
    0,
    listed.findIndex(({ id }) => id === chosenId),
  );
  const [current, chosen] = [all[0], all[at]];

  return (
    <Dialog title={`Version history of “${labelOf(document)}”`} size="lg" onClose={closeDialog}>
      <Loaded query={history}>
        {() => (
          <div className="flex h-[62dvh] overflow-hidden rounded-lg border max-sm:flex-col">
            <ul
              aria-label="Versions"
              className="shrink-0 overflow-y-auto bg-panel p-1.5 max-sm:max-h-36 max-sm:border-b sm:w-60 sm:border-r"
            >
              {listed.map(({ id, savedAt, authors }, index) => (
                <li key={id}>
                  <button
                    type="button"
                    aria-current={index === at}
                    onClick={() => setChosenId(id)}
                    className="w-full rounded-md px-2.5 py-1.5 text-left -outline-offset-2 hover:bg-hover aria-[current=true]:bg-active"
                  >
                    <span className="block font-medium">{formatMoment(savedAt)}</span>
                    <span className="block truncate text-muted text-xs">
                      {[index === 0 && 'Current', authors.join(', ')].filter(Boolean).join(' · ')}
                    </span>
                  </button>
                </li>
              ))}
              <ShowOlder list={history} />
            </ul>
            <div className="flex min-h-0 min-w-0 flex-1 flex-col">
              {current && chosen && (
                <Version
                  documentId={documentId}
                  id={chosen.id}
                  previousId={all[at + 1]?.id}
                  currentId={current.id}
                />
              )}
            </div>
          </div>
        )}
      </Loaded>
      <DialogActions>
        <Button
          variant="primary"
          disabled={at === 0}
          busy={restore.isPending}
          onClick={() => chosen && restore.mutate({ documentId, id: chosen.id })}
        >
          Restore this version
        </Button>
      </DialogActions>
    </Dialog>
  );
}
