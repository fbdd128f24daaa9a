import { EventEmitter, once } from 'node:events';
import type { Logger } from 'pino';
import type { WebSocket } from 'ws';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { version } from '@/package.json';
import { newId } from '@/server/db/ids';
import type { Link } from '@/server/link';
import type { Runner } from '@/server/runner/types';
import type { Introduction, Walls, WorkerDesk } from './protocol';
import type { Queue } from './queue';
import { refuseLowerWalls } from './walls';

export interface Worker extends Introduction {
  link: Link<Runner>;
  /** Set once it takes no more runs. */
  leaving: boolean;
  /** Its jobs that wait in the queue. */
  tickets: Map<string, { start(): Promise<unknown>; withdraw(): void }>;
}

export type Fleet = ReturnType<typeof createFleet>;

/** The workers that are connected, and the queue that they take runs from. */
export function createFleet(databaseUrl: string, walls: Walls, log: Logger) {
  const workers = new Map<string, Worker>();
  const leftAt = new Map<string, number>();
  const startedAt = Date.now();
  const changes = new EventEmitter().setMaxListeners(0);
  let opening: Promise<Queue> | undefined;

  function queue(): Promise<Queue> {
    opening ??= import('./queue')
      .then(({ openQueue }) => openQueue(databaseUrl, log))
      .catch((error: unknown) => {
        opening = undefined;
        throw error;
      });
    return opening;
  }

  function dismiss(worker: Worker): void {
    worker.leaving = true;
    for (const ticket of worker.tickets.values()) ticket.withdraw();
  }

  async function join(link: Link<Runner>, introduction: Introduction): Promise<Worker> {
    const { id, name } = introduction;
    if (introduction.version !== version)
      throw new Refusal('bad_input', `The server is Damogran ${version}. Run the same version here.`);
    refuseLowerWalls(walls, introduction);
    await queue();
    link.closed.throwIfAborted();
    const other = workers.get(id);
    if (other)
      throw new Refusal('conflict', `A worker with this data folder is still connected, from ${other.name}.`);
    const worker: Worker = { ...introduction, link, leaving: false, tickets: new Map() };
    workers.set(id, worker);
    log.info({ worker: name, id }, 'worker joined');
    changes.emit(id);
    link.closed.addEventListener('abort', () => {
      workers.delete(id);
      leftAt.set(id, Date.now());
      log.info({ worker: name, id }, worker.leaving ? 'worker left' : 'worker lost');
      dismiss(worker);
      changes.emit(id);
    });
    return worker;
  }

  return {
    connected: (id: string): Worker | undefined => workers.get(id),
    available: (): Worker[] => [...workers.values()].filter(({ leaving }) => !leaving),

    async acceptor(): Promise<(socket: WebSocket) => void> {
      const { createLink } = await import('@/server/link');
      return (socket) => {
        let worker: Worker | undefined;
        const desk: WorkerDesk = {
          async join(introduction) {
            worker = await join(link, introduction);
          },
          take: async (ticket) => void (await worker?.tickets.get(ticket)?.start()),
          leave: async () => worker && dismiss(worker),
        };
        const link: Link<Runner> = createLink(socket, desk, 'The connection to the worker was lost.');
      };
    },

    /** The worker, once it takes runs. Nothing, once it has been away for too long. */
    async awaitReturn(
      id: string,
      signal: AbortSignal | undefined,
      onWait?: () => void,
    ): Promise<Worker | undefined> {
      for (;;) {
        const worker = workers.get(id);
        if (worker && !worker.leaving) return worker;
        const left = (leftAt.get(id) ?? startedAt) + limits.workerReturnSeconds * 1000 - Date.now();
        if (!worker && left <= 0) return undefined;
        onWait?.();
        const timer = worker ? undefined : setTimeout(() => changes.emit(id), left);
        await once(changes, id, { signal }).finally(() => clearTimeout(timer));
      }
    },

    /** Queues a job, and does `work` when the worker takes it. Nothing, if the worker goes or `signal` aborts first. */
    async whenTaken<T>(worker: Worker, signal: AbortSignal, work: () => Promise<T>): Promise<T | undefined> {
      const jobs = await queue();
      if (worker.leaving || signal.aborted) return undefined;
      return new Promise((resolve, reject) => {
        const ticket = newId();
        const adding = jobs.add(worker.id, ticket);
        function voidTicket(): boolean {
          signal.removeEventListener('abort', withdraw);
          return worker.tickets.delete(ticket);
        }
        function withdraw(): void {
          voidTicket();
          adding.then(jobs.remove, () => {});
          resolve(undefined);
        }
        function start(): Promise<void> {
          voidTicket();
          return work().then(resolve, reject);
        }
        worker.tickets.set(ticket, { start, withdraw });
        signal.addEventListener('abort', withdraw);
        adding.catch((error: unknown) => voidTicket() && reject(error));
      });
    },

    async close(): Promise<void> {
      for (const { link } of workers.values()) link.close();
      await (await opening?.catch(() => {}))?.close();
    },
  };
}
