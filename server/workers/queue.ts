import { makeWorkerUtils } from 'graphile-worker';
import type { Logger } from 'pino';
import { queueLogger, queueUrl, taskOf } from './protocol';

export type Queue = Awaited<ReturnType<typeof openQueue>>;

/**
 * The server's end of the queue. A job is only a ticket for a run that the server holds, so one that a dead worker
 * has left locked stands in nobody's way.
 */
export async function openQueue(connectionString: string, log: Logger) {
  const utils = await makeWorkerUtils({
    connectionString: queueUrl(connectionString),
    logger: queueLogger(log),
  });
  await utils.cleanup({ tasks: ['DELETE_PERMAFAILED_JOBS'] });
  return {
    async add(workerId: string, ticket: string): Promise<string> {
      return (await utils.addJob(taskOf(workerId), { ticket }, { maxAttempts: 1 })).id;
    },
    /** A job that stays is harmless: its ticket is void. */
    remove: (jobId: string): void => void utils.completeJobs([jobId]).catch(() => {}),
    close: async (): Promise<void> => utils.release(),
  };
}
