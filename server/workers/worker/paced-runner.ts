import { limits } from '@/lib/limits';
import type { Runner, RunObserver } from '@/server/runner/types';

/** One piece of output is under way at a time. Of what piles up behind it, the last `keep` bytes follow. */
function paceOutput(send: RunObserver['output'], keep: number) {
  let pile: Uint8Array[] = [];
  let size = 0;
  let sending = false;

  async function drain(): Promise<void> {
    sending = true;
    while (pile.length > 0) {
      const bytes = Buffer.concat(pile).subarray(-keep);
      [pile, size] = [[], 0];
      await Promise.resolve(send(bytes)).catch(() => {});
    }
    sending = false;
  }

  return {
    output(bytes: Uint8Array): void {
      pile.push(Buffer.from(bytes));
      size += bytes.length;
      if (size > 2 * keep) [pile, size] = [[Buffer.concat(pile).subarray(-keep)], keep];
      if (!sending) void drain();
    },
    /** The link keeps the order, so this arrives before the result. */
    flush(): void {
      if (pile.length > 0) send(Buffer.concat(pile.splice(0)).subarray(-keep));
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
      return runner.run({ ...request, observer: { ...request.observer, output } }).finally(flush);
    },
  };
}
