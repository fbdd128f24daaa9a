import { Check, CircleAlert, CircleStop, History } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useLive } from '@/components/live/live-provider';
import { personIn } from '@/components/live/people';
import { Spinner } from '@/components/ui/spinner';
import { isActive, type RunView, type RunStatus as Status } from '@/lib/runs/types';
import type { BlockView } from './board';

const endings: Record<Status, string> = {
  queued: 'Queued',
  running: 'Running',
  success: 'Done in',
  failure: 'Failed after',
  timed_out: 'Timed out after',
  cancelled: 'Stopped after',
  interrupted: 'Interrupted',
};

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 10_000) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.floor(ms / 1000);
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function Elapsed({ since }: { since: number }): ReactNode {
  const [now, setNow] = useState(since);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.floor((now - since) / 1000);
  return seconds > 0 && <span aria-hidden> {seconds < 60 ? `${seconds} s` : duration(now - since)}</span>;
}

export function ending(run: Pick<RunView, 'status' | 'startedAt' | 'finishedAt'>): string {
  const { status, startedAt, finishedAt = startedAt } = run;
  const took = status === 'interrupted' || isActive(status) ? '' : ` ${duration(finishedAt - startedAt)}`;
  const isToday = new Date(startedAt).toDateString() === new Date().toDateString();
  return `${endings[status]}${took} · ${(isToday ? clock : calendar).format(startedAt)}`;
}

export function StatusMark({ status }: { status: Status }): ReactNode {
  if (isActive(status)) return <Spinner className="size-3.5! text-accent" />;
  if (status === 'success') return <Check aria-hidden className="size-3.5 shrink-0 text-success" />;
  if (status === 'cancelled') return <CircleStop aria-hidden className="size-3.5 shrink-0" />;
  return <CircleAlert aria-hidden className="size-3.5 shrink-0 text-danger" />;
}

/** One line about a block's run: how it stands, since when, and who started it. */
export function RunStatus({ view: { run, starting, turn, outOfDate } }: { view: BlockView }): ReactNode {
  const me = personIn(useLive().awareness.getLocalState())?.id;
  const place = turn ? ` (${turn.place}/${turn.count})` : '';
  const by = run && run.startedBy.id !== me ? ` · ${run.startedBy.name}` : '';

  if (run && isActive(run.status)) {
    return (
      <>
        <StatusMark status={run.status} />
        <span className="truncate">
          {endings[run.status]}
          {place}
          <Elapsed since={run.startedAt} />
          {run.step && ` · ${run.step}`}
          {by}
        </span>
      </>
    );
  }
  if (starting || turn) return `${turn && !turn.now ? 'Waiting' : 'Starting'}${place}`;
  if (!run) return null;
  return (
    <>
      <StatusMark status={run.status} />
      <span
        className="max-w-[65%] shrink-0 truncate"
        title={`Started by ${run.startedBy.name}, ${new Date(run.startedAt).toLocaleString()}`}
      >
        {ending(run)}
        {by}
      </span>
      {outOfDate && (
        <span
          title={outOfDate}
          className="flex min-w-0 items-center gap-1 rounded bg-warn-soft px-1.5 py-0.5 text-warn"
        >
          <History aria-hidden className="size-3 shrink-0" />
          <span className="truncate">Out of date: {outOfDate}</span>
        </span>
      )}
    </>
  );
}
