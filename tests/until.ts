import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats a check until it no longer throws. Unlike Vitest's, it also works in the benchmark and the stress run. */
export async function until(check: () => unknown, seconds = 20): Promise<void> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(2);
    }
  }
}
