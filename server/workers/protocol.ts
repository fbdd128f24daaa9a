import { Logger } from 'graphile-worker';
import type { Logger as Log } from 'pino';
import type { Confinement, SandboxSettings } from '@/server/sandbox/types';

/** What a worker must not be laxer about than the server. */
export interface Walls extends Pick<SandboxSettings, 'network' | 'networkAllow'> {
  confinement: Confinement;
}

export interface Introduction extends Walls {
  /** Kept in the worker's data folder, so it stands for the workspaces there. */
  id: string;
  name: string;
  version: string;
  concurrency: number;
}

/** What a worker can ask of the server. The server, in turn, calls the worker's `Runner`. */
export interface WorkerDesk {
  join(introduction: Introduction): Promise<void>;
  /** Has the run of a job sent over, unless that was withdrawn or taken before. Resolves when it has ended. */
  take(ticket: string): Promise<void>;
  /** Asks for no more runs. */
  leave(): Promise<void>;
}

/** Each worker has a task of its own in the queue, which is how a job reaches the holder of its workspace. */
export const taskOf = (workerId: string): string => `run-${workerId}`;

/** The queue reports every job, where only its troubles are of interest. */
export function queueLogger(log: Log): Logger {
  return new Logger(() => (level, message) => {
    if (level === 'error') log.error(message);
  });
}

/** A ticket is void after a crash anyway, so the queue's commits need not wait for the disk. */
export function queueUrl(databaseUrl: string): string {
  const url = new URL(databaseUrl);
  url.searchParams.set(
    'options',
    `${url.searchParams.get('options') ?? ''} -c synchronous_commit=off`.trim(),
  );
  return url.href;
}
