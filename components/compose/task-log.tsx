import { api } from '@/components/api/client';
import type { TaskView } from '@/lib/runs/types';
import { Log } from './log';

/** Where the traceback that ended a Python script begins, counting the errors that led to it. */
function tracebackStart({ status, type, errorLine, log }: TaskView): number {
  if (type !== 'python' || status !== 'failure' || !errorLine) return log.length;
  const starts = [
    ...log.matchAll(/(?<!(?:exception occurred|following exception):\n\n)^Traceback \(most recent/gm),
  ];
  return starts.at(-1)?.index ?? log.length;
}

/** What a task printed. Its error already shows the message and the person's line, so the traceback is folded. */
export function TaskLog({ runId, index, task }: { runId: string; index: number; task: TaskView }) {
  const start = tracebackStart(task);
  const [printed, traceback] = [task.log.slice(0, start), task.log.slice(start)];
  const loadWhole = task.logCut ? () => api.runs.log.query({ runId, task: index }) : undefined;
  return (
    <>
      {(printed || loadWhole) && <Log text={printed} loadWhole={loadWhole} />}
      {traceback && (
        <details>
          <summary className="text-muted text-xs">Traceback</summary>
          <Log text={traceback} label="Traceback" />
        </details>
      )}
    </>
  );
}
