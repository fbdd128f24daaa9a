import clsx from 'clsx';
import { CornerDownRight, ListChecks } from 'lucide-react';
import { useState } from 'react';
import { type Outputs, trpc } from '@/components/api/client';
import { ending, StatusMark } from '@/components/compose/run-status';
import { useLive } from '@/components/live/live-provider';
import { Dialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { ShowOlder } from '@/components/ui/show-older';
import { Loaded } from '@/components/workbook/loaded';
import { isActive } from '@/lib/runs/types';
import { PastRun } from './past-run';
import { openHistory } from './state';

type Entry = Outputs['history']['list']['entries'][number];

const [BUSY_MS, QUIET_MS] = [1000, 10_000];

function Row({
  entry,
  named,
  chosen,
  onChoose,
}: {
  entry: Entry;
  named: boolean;
  chosen: boolean;
  onChoose(): void;
}) {
  const { status, label, parentId, startedBy, document } = entry;
  return (
    <li className={clsx('flex items-center', parentId && 'pl-3')}>
      {parentId && (
        <CornerDownRight aria-label="Spawned by the run above" className="size-3.5 shrink-0 text-faint" />
      )}
      <button
        type="button"
        aria-current={chosen}
        className="min-w-0 flex-1 rounded-md px-2.5 py-1.5 text-left text-xs -outline-offset-2 hover:bg-hover aria-[current=true]:bg-active"
        onClick={onChoose}
      >
        <span className="flex items-center gap-1.5 font-medium text-[13px]">
          <StatusMark status={status} />
          <span className="truncate">{ending(entry)}</span>
        </span>
        <span className="block truncate pl-5 font-mono text-muted">{label}</span>
        <span className="block truncate pl-5 text-muted">
          {startedBy}
          {named && ` · ${document ?? 'Sent through the API'}`}
        </span>
      </button>
    </li>
  );
}

export default function HistoryDialog({ blockId }: { blockId?: string }) {
  const { document } = useLive();
  const [chosenId, setChosenId] = useState<string>();
  const history = trpc.history.list.useInfiniteQuery(
    { documentId: document.id, blockId },
    {
      gcTime: 0,
      getNextPageParam: ({ next }) => next,
      refetchInterval: ({ state }) =>
        state.data?.pages.some(({ entries }) => entries.some(({ status }) => isActive(status)))
          ? BUSY_MS
          : QUIET_MS,
    },
  );
  const entries = history.data?.pages.flatMap((page) => page.entries) ?? [];
  const chosen = entries.find(({ id }) => id === chosenId) ?? entries[0];
  // A run that starts meanwhile must not take the place of the one being read.
  if (chosen && chosen.id !== chosenId) setChosenId(chosen.id);
  const whose = blockId
    ? 'this block'
    : document.app === null
      ? 'your documents in this project'
      : 'this workbook';

  return (
    <Dialog title={`Run history of ${whose}`} size="lg" onClose={() => openHistory.set(null)}>
      <Loaded query={history}>
        {() =>
          chosen || history.hasNextPage ? (
            <div className="flex h-[68dvh] overflow-hidden rounded-lg border max-sm:flex-col">
              <ul
                aria-label="Runs"
                className="shrink-0 overflow-y-auto bg-panel p-1.5 max-sm:max-h-40 max-sm:border-b sm:w-72 sm:border-r"
              >
                {entries.map((entry) => (
                  <Row
                    key={entry.id}
                    entry={entry}
                    named={!blockId}
                    chosen={entry === chosen}
                    onChoose={() => setChosenId(entry.id)}
                  />
                ))}
                <ShowOlder list={history} />
              </ul>
              {chosen && <PastRun key={chosen.id} runId={chosen.id} />}
            </div>
          ) : (
            <EmptyState icon={ListChecks} title="Nothing has run yet">
              Each run is kept here with its code, log and outputs.
            </EmptyState>
          )
        }
      </Loaded>
    </Dialog>
  );
}
