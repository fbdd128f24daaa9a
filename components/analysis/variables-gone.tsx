import { FastForward, Info } from 'lucide-react';
import { trpc } from '@/components/api/client';
import { runAll } from '@/components/compose/run-all';
import { isBusy } from '@/components/compose/run-bar';
import { useBlockRun } from '@/components/compose/runs-provider';
import { useLive } from '@/components/live/live-provider';
import { Button } from '@/components/ui/button';
import { lastBlockId } from '@/lib/live/tree';
import { useRefresh } from './use-refresh';

/** Variables are also dropped with no run to tell of it, as when the server needs the memory. */
const ASK_EVERY_MS = 60_000;

export default function VariablesGone() {
  const { doc, document } = useLive();
  const gone = trpc.variables.gone.useQuery(
    { documentId: document.id },
    { refetchInterval: ASK_EVERY_MS, gcTime: 0 },
  );
  useRefresh(gone);
  const { view } = useBlockRun(lastBlockId(doc) ?? '');
  if (!gone.data) return null;
  return (
    <div
      role="status"
      className="mt-3 flex items-center gap-2 rounded-lg bg-panel py-1 pr-1 pl-3 text-[13px] text-muted print:hidden"
    >
      <Info aria-hidden className="size-3.5 shrink-0" />
      <span className="wrap-anywhere flex-1">{gone.data}</span>
      <Button
        size="sm"
        variant="ghost"
        icon={FastForward}
        busy={isBusy(view)}
        onClick={() => runAll.get()?.()}
      >
        Run all blocks
      </Button>
    </div>
  );
}
