import type { RunResult } from '@/lib/runs/types';
import type { RunRequest } from './types';

export type Run = (request: RunRequest) => Promise<RunResult>;

/** Starts to watch a run, and returns how to end that. It calls `stop` with the reason if the run may not go on. */
export type Watch = (stop: (reason: string) => void) => () => void;

/** A run that the watch stops has failed, for the reason that it gave. */
export async function runGuarded(request: RunRequest, run: Run, watch: Watch): Promise<RunResult> {
  const stopper = new AbortController();
  const stop = () => stopper.abort(request.signal.reason);
  let reason: string | undefined;
  if (request.signal.aborted) stop();
  request.signal.addEventListener('abort', stop);
  const endWatch = watch((found) => {
    reason = found;
    stop();
  });
  try {
    const result = await run({ ...request, signal: stopper.signal });
    return reason && result.status === 'cancelled' ? { ...result, status: 'failure', error: reason } : result;
  } finally {
    endWatch();
    request.signal.removeEventListener('abort', stop);
  }
}
