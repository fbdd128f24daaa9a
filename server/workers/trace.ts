import { limits } from '@/lib/limits';
import type { RunResult } from '@/lib/runs/types';
import { createLog, type Log } from '@/server/runner/log';
import type { RunObserver } from '@/server/runner/types';

/** Keeps the end of what each step printed, which is all that remains of a run whose worker is lost. */
export function traceRun(observer: RunObserver) {
  const newLog = (): Log => createLog(0, limits.logPreviewBytes);
  const endOf = (log: Log): string => log.last(limits.logPreviewBytes);
  const setUp = newLog();
  const tasks: { type: string; log: Log }[] = [];
  let current = setUp;

  const tracing: RunObserver = {
    ...observer,
    step(description, task) {
      current = task ? newLog() : setUp;
      if (task) tasks.push({ type: task.type, log: current });
      observer.step(description, task);
    },
    output(bytes) {
      current.write(bytes);
      observer.output(bytes);
    },
  };

  return {
    observer: tracing,
    soFar: (): Pick<RunResult, 'log' | 'tasks'> => ({
      log: endOf(setUp),
      tasks: tasks.map(({ type, log }) => ({
        type,
        status: log === current ? 'interrupted' : 'success',
        log: endOf(log),
        outputs: [],
      })),
    }),
  };
}
