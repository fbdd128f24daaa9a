import { Play, Square } from 'lucide-react';
import type * as Y from 'yjs';
import { api } from '@/components/api/client';
import type { BlockView } from '@/components/compose/board';
import { RunStatus } from '@/components/compose/run-status';
import { useBlockRun, useRuns } from '@/components/compose/runs-provider';
import { useLive } from '@/components/live/live-provider';
import { useStore } from '@/components/live/store';
import { Button } from '@/components/ui/button';
import { toastError } from '@/components/ui/toast';
import { treeOf } from '@/lib/live/layout';
import { composeId, elementsOf } from '@/lib/live/tree';

export function blockIdsOf(doc: Y.Doc): string[] {
  return elementsOf(treeOf(doc)).flatMap((element) => composeId(element) ?? []);
}

/** Blocks that follow each other more closely than this were run together. */
const SAME_RUN_MS = 500;

/** The block that ran last, with the start of the run that it was part of. */
function latestOf(views: BlockView[]): BlockView | undefined {
  const [latest, ...earlier] = views.toSorted((a, b) => (b.run?.startedAt ?? 0) - (a.run?.startedAt ?? 0));
  if (!latest?.run) return latest;
  let { startedAt } = latest.run;
  for (const { run } of earlier)
    if (run?.finishedAt && startedAt - run.finishedAt < SAME_RUN_MS) startedAt = run.startedAt;
  return { ...latest, run: { ...latest.run, startedAt } };
}

/** The one button that runs the whole page, and one line on how that stands. It submits the form around it. */
export function RunPage({ mayRun, obstacle }: { mayRun: boolean; obstacle: boolean }) {
  const { board } = useRuns();
  const [pageRun] = useStore(board.pageRuns);
  const ids = blockIdsOf(useLive().doc);
  const { starting } = useBlockRun(ids.at(-1) ?? '').view;
  const views = ids.map((id) => board.block(id).get());
  const current = pageRun ? board.block(pageRun.blockIds[pageRun.current] ?? '').get() : latestOf(views);
  const outOfDate = views.find((view) => view.outOfDate)?.outOfDate;

  return (
    <>
      {mayRun && pageRun && (
        <Button
          icon={Square}
          // The second half of a double click is no request to stop.
          onClick={({ detail }) =>
            detail !== 2 && api.runs.cancel.mutate({ runId: pageRun.id }).catch(toastError)
          }
        >
          Stop
        </Button>
      )}
      {mayRun && !pageRun && (
        <Button type="submit" variant="primary" icon={Play} busy={starting} disabled={obstacle}>
          Run
        </Button>
      )}
      <div role="status" className="flex min-w-0 flex-1 items-center gap-1.5 text-muted text-xs tabular-nums">
        {current && <RunStatus view={{ ...current, outOfDate }} />}
      </div>
    </>
  );
}
