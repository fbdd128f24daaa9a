import { setTimeout as sleep } from 'node:timers/promises';
import { run } from 'graphile-worker';
import type { Logger } from 'pino';
import { queueLogger, queueUrl, taskOf } from '../protocol';

const RETRY_MS = 2000;

/** A run holds no connection, so a few serve any number of runs. */
const CONNECTIONS = 4;

interface Taking {
  connectionString: string;
  workerId: string;
  concurrency: number;
  take(ticket: string): Promise<void>;
  log: Logger;
  stop: AbortSignal;
}

/** Takes this worker's jobs until it is stopped, and resolves when those that it took have ended. */
export async function takeJobs({
  connectionString,
  workerId,
  concurrency,
  take,
  log,
  stop,
}: Taking): Promise<void> {
  // The queue gives up when the database stays away, and the worker must not.
  while (!stop.aborted) {
    try {
      const runner = await run({
        connectionString: queueUrl(connectionString),
        concurrency,
        maxPoolSize: CONNECTIONS,
        noHandleSignals: true,
        logger: queueLogger(log),
        parsedCronItems: [],
        taskList: { [taskOf(workerId)]: (payload) => take((payload as { ticket: string }).ticket) },
      });
      const end = () => void runner.stop().catch(() => {});
      if (stop.aborted) end();
      stop.addEventListener('abort', end);
      await runner.promise.finally(() => stop.removeEventListener('abort', end));
    } catch (error) {
      log.error({ err: error }, 'could not read the queue');
    }
    await sleep(RETRY_MS, null, { signal: stop }).catch(() => {});
  }
}
