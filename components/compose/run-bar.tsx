import clsx from 'clsx';
import { Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLive } from '@/components/live/live-provider';
import { atLeast } from '@/lib/documents/types';
import { isActive } from '@/lib/runs/types';
import type { BlockView } from './board';
import { RunStatus } from './run-status';

export function isBusy({ starting, turn, run }: BlockView): boolean {
  return Boolean(starting || turn || (run && isActive(run.status)));
}

export function useMayRun(): boolean {
  return atLeast(useLive().document.role, 'runner');
}

/** A page has hundreds of these buttons, so they do without the tooltip that other icon buttons carry. */
export const barButton =
  'inline-flex h-6 min-w-6 shrink-0 items-center justify-center gap-1 rounded-md px-1 enabled:hover:bg-active disabled:opacity-40';

interface Props {
  view: BlockView;
  /** Why the block cannot run. */
  obstacle?: string;
  onRun(): void;
  onStop(): void;
  children: ReactNode;
}

export function RunBar({ view, obstacle, onRun, onStop, children }: Props) {
  const busy = isBusy(view);
  const Icon = busy ? Square : Play;
  const mayRun = useMayRun();
  return (
    <div className="flex h-9 select-none items-center gap-1.5 px-2 text-muted text-xs">
      {mayRun && (
        <button
          type="button"
          aria-label={busy ? 'Stop' : 'Run'}
          title={busy ? 'Stop' : (obstacle ?? 'Run (Shift+Enter)')}
          disabled={!busy && Boolean(obstacle)}
          className={clsx(barButton, busy ? 'text-danger' : 'text-accent')}
          // The second half of a double click is no request to stop.
          onClick={({ detail }) => detail !== 2 && (busy ? onStop : onRun)()}
        >
          <Icon aria-hidden className="size-3.5 fill-current" />
        </button>
      )}
      <div
        role="status"
        className={clsx('flex min-w-0 flex-1 items-center gap-1.5 tabular-nums', !mayRun && 'pl-1.5')}
      >
        <RunStatus view={view} />
      </div>
      {children}
    </div>
  );
}
