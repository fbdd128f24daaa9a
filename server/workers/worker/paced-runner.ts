import { limits } from '@/lib/limits';
import type { Runner, RunObserver } from '@/server/runner/types';

/** One piece of output is under way at a time. Of what piles up behind it, the last `keep` bytes follow. */
function paceOutput(send: RunObserver['output'], keep: number) {
  let pile: Uint8Array[] = [];
  let size = 0;
  let sending = false;

  function takePile(): Uint8Array {
    const bytes = Buffer.concat(pile).subarray(-keep);
    [pile, size] = [[], 0];
    return bytes;
  }

  async function drain(): Promise<void> {
    sending = true;
    while (pile.length > 0) {
      await Promise.resolve(send(takePile())).catch(() => {});
    }
    sending = false;
  }

  return {
    output(bytes: Uint8Array): void {
      pile.push(Buffer.from(bytes));
      size += bytes.length;
      if (size > 2 * keep) [pile, size] = [[takePile()], keep];
      if (!sending) void drain();
    },
    /** The link keeps the order, so this arrives before whatever is sent next. */
    flush(): void {
      if (pile.length > 0) send(takePile());
    },
  };
}

/** A task can print faster than a network carries. Only the live tail skips: the log goes with the result. */
export function pacedRunner(runner: Runner): Runner {
  return {
    ...runner,
    run(request) {
      // What a child prints also goes into its parent's log.
      const keep = request.inParentsTurn ? limits.logTailBytes : limits.logPreviewBytes;
      const { output, flush } = paceOutput(request.observer.output, keep);
      const observer: RunObserver = {
        ...request.observer,
        output,
        step(description, task) {
          flush();
          request.observer.step(description, task);
        },
        displayed(result) {
          flush();
          request.observer.displayed?.(result);
        },
      };
      return runner.run({ ...request, observer }).finally(flush);
    },
  };
}
