import type { Exit, Job } from './types';

/** setTimeout fires at once for anything longer. */
const LONGEST_TIMER = 2 ** 31 - 1;

export interface Stopping {
  /** Set once Stop was pressed or the deadline passed. */
  exit?: Exit;
  /** Says how to stop from now on, and does so at once if it is time already. */
  by(action: (() => void) | undefined): void;
  release(): void;
}

export function watchStop({ signal, deadlineSeconds }: Job): Stopping {
  let action: (() => void) | undefined;
  const stop = (exit: Exit) => {
    if (stopping.exit) return;
    stopping.exit = exit;
    action?.();
  };
  const cancel = () => stop({ status: 'cancelled', error: 'Stopped.' });
  const timeOut = () =>
    stop({
      status: 'timed_out',
      error: `Timed out after ${deadlineSeconds} s. Raise deadlineSeconds to allow more.`,
    });
  const timer =
    deadlineSeconds > 0 ? setTimeout(timeOut, Math.min(deadlineSeconds * 1000, LONGEST_TIMER)) : undefined;
  const stopping: Stopping = {
    by(given) {
      action = given;
      if (stopping.exit) action?.();
    },
    release() {
      clearTimeout(timer);
      signal.removeEventListener('abort', cancel);
    },
  };
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  return stopping;
}
