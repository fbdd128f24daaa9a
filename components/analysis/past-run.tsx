import { Square } from 'lucide-react';
import { trpc } from '@/components/api/client';
import { Highlighted } from '@/components/code/highlighted';
import { RunResult } from '@/components/compose/run-result';
import { Button } from '@/components/ui/button';
import { toastError } from '@/components/ui/toast';
import { Loaded } from '@/components/workbook/loaded';
import { isActive } from '@/lib/runs/types';

const FOLLOW_MS = 500;

/** One run of the history: who started it and with what, and all that it showed. */
export function PastRun({ runId }: { runId: string }) {
  const found = trpc.history.get.useQuery(
    { runId },
    { refetchInterval: ({ state }) => (state.data && isActive(state.data.run.status) ? FOLLOW_MS : false) },
  );
  const stop = trpc.runs.cancel.useMutation({ onError: toastError });
  return (
    <section aria-label="Chosen run" className="flex min-w-0 flex-1 flex-col overflow-y-auto *:shrink-0">
      <Loaded query={found}>
        {({ run, manifest }) => (
          <>
            <div className="flex min-h-11 items-center gap-3 border-b px-3.5 py-2 text-[13px] text-muted">
              <span className="wrap-anywhere flex-1">
                {[
                  `Started by ${run.startedBy.name}, ${new Date(run.startedAt).toLocaleString()}`,
                  run.workspace && `Workspace ${run.workspace}`,
                  ...Object.entries(run.params ?? {}).map(([name, value]) => `${name} = ${value}`),
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
              {isActive(run.status) && (
                <Button size="sm" icon={Square} onClick={() => stop.mutate({ runId })}>
                  Stop
                </Button>
              )}
            </div>
            <details open className="border-b bg-panel px-3.5 py-2">
              <summary className="text-muted text-xs">Manifest</summary>
              <pre className="wrap-anywhere mt-1 whitespace-pre-wrap font-mono text-xs/5">
                <Highlighted code={manifest} language="yaml" />
              </pre>
            </details>
            <RunResult view={{ run, storedOutputs: [] }} fixedOutputs={run.fixedOutputs} near roomy />
          </>
        )}
      </Loaded>
    </section>
  );
}
