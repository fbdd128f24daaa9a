import { lazy, type ReactNode, Suspense } from 'react';
import { api } from '@/components/api/client';
import { useLoaded } from '@/components/outputs/use-loaded';
import { inOrder } from '@/lib/runs/in-order';
import type { RunOutput, TaskView } from '@/lib/runs/types';
import { Log } from './log';

const TracebackView = lazy(() => import('./traceback'));

const HEADING = 'Traceback (most recent call last):\n';
const LINK = '\nThat led to:\n\n';

/** Takes the traceback that ended a Python script off its text, and keeps that of the errors that led to it. */
function splitTraceback(text: string): { printed: string; causes: string } {
  const last = text.lastIndexOf(HEADING);
  if (last < 0) return { printed: text, causes: '' };
  let first = last;
  while (text.endsWith(LINK, first) && text.lastIndexOf(HEADING, first - 1) >= 0)
    first = text.lastIndexOf(HEADING, first - 1);
  return { printed: text.slice(0, first), causes: text.slice(first, Math.max(first, last - LINK.length)) };
}

interface Props {
  runId: string;
  index: number;
  task: TaskView;
  /** What the task displayed, to be shown where it came in the text. */
  displayed: RunOutput[];
  show(output: RunOutput): ReactNode;
}

/** What a task printed and displayed. Its error already shows the message and the person's line. */
export function TaskLog({ runId, index, task, displayed, show }: Props) {
  const loadWhole = task.logCut ? () => api.runs.log.query({ runId, task: index }) : undefined;
  // The end of a log cannot say where an earlier figure belongs.
  const needsWhole = displayed.length > 0 && loadWhole;
  const parts = inOrder(task.log, displayed);
  const { traceback } = task;
  const render = (all: typeof parts, isWhole: boolean): ReactNode => {
    const last = all.at(-1);
    const split = traceback && typeof last === 'string' ? splitTraceback(last) : undefined;
    const shown = split ? [...all.slice(0, -1), split.printed] : all;
    return (
      <>
        {[...shown.entries()].map(([place, part]) => {
          if (typeof part !== 'string') return show(part);
          const load = isWhole || needsWhole ? undefined : loadWhole;
          return (part || load) && <Log key={place} text={part} loadWhole={load} />;
        })}
        {traceback && traceback.frames.length > 0 && (
          <details
            open={
              traceback.frames.filter(({ library }) => !library).length > 1 && traceback.frames.length < 50
            }
          >
            <summary className="text-muted text-xs">Traceback</summary>
            <Suspense>
              <TracebackView frames={traceback.frames} causes={split?.causes ?? ''} />
            </Suspense>
          </details>
        )}
      </>
    );
  };
  if (!needsWhole) return render(parts, false);
  return <WholeLog load={needsWhole}>{(log) => render(inOrder(log ?? task.log, displayed), true)}</WholeLog>;
}

function WholeLog({
  load,
  children,
}: {
  load(): Promise<string>;
  children(log?: string): ReactNode;
}): ReactNode {
  return children(useLoaded('', load).value);
}
