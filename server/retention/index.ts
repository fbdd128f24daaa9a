import type { RunDeps } from '@/server/runs/deps';
import { sweepBlobs } from './blobs';
import { pruneConversations } from './conversations';
import { pruneRevisions } from './revisions';
import { pruneRuns } from './runs';

const FIRST_MS = 5 * 60_000;
const EVERY_MS = 3_600_000;

/** Keeps history within its limits, from soon after the start and then every hour. */
export function startRetention(deps: RunDeps, dataDir: string) {
  let lastBegan = 0;
  let sweeping: Promise<void> = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  async function sweep(): Promise<void> {
    const now = Date.now();
    await pruneRuns(deps, now);
    await pruneConversations(deps);
    await pruneRevisions(deps.db, lastBegan);
    await sweepBlobs(deps.db, deps.blobs, dataDir, now);
    lastBegan = now;
  }

  function plan(delay: number): void {
    timer = setTimeout(() => {
      plan(EVERY_MS);
      sweeping = sweeping
        .then(sweep)
        .catch((error: unknown) => deps.log.error({ err: error }, 'could not sweep'));
    }, delay).unref();
  }
  plan(FIRST_MS);

  return {
    close(): Promise<void> {
      clearTimeout(timer);
      return sweeping;
    },
  };
}
