import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { messageOf, Refusal } from '@/lib/errors';
import { version } from '@/package.json';
import { newId } from '@/server/db/ids';
import type { Link } from '@/server/link';
import { dial, stayConnected } from '@/server/link/dial';
import { createRunner } from '@/server/runner';
import type { Sandbox } from '@/server/sandbox/types';
import type { Settings } from '@/server/settings';
import type { WorkerDesk } from '../protocol';
import { readEntrance } from './entrance';
import { pacedRunner } from './paced-runner';
import { takeJobs } from './take-jobs';

export interface Working {
  settings: Settings;
  databaseUrl: string;
  /** The web server's address, where the one that it gives out is no good from here. */
  server?: string;
  concurrency: number;
  sandbox: Sandbox;
  log: Logger;
  say(line: string): void;
  stop: AbortSignal;
}

function idIn(dataDir: string): string {
  const file = join(dataDir, 'worker.id');
  const kept = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
  const id = kept || newId();
  if (!kept) writeFileSync(file, id, { flush: true });
  return id;
}

/** Serves the database's web server until `stop`, and then until the runs that it has begun have ended. */
export async function work({
  settings,
  databaseUrl,
  server,
  concurrency,
  sandbox,
  log,
  say,
  stop,
}: Working): Promise<void> {
  const { dataDir, network, networkAllow } = settings;
  const id = idIn(dataDir);
  const introduction = {
    id,
    name: hostname(),
    version,
    concurrency,
    network,
    networkAllow,
    confinement: sandbox.confinement,
  };
  const runner = pacedRunner(createRunner({ workspacesDir: join(dataDir, 'workspaces'), sandbox }));
  const [noMoreJobs, hangUp] = [new AbortController(), new AbortController()];
  let link: Link<WorkerDesk> | undefined;
  let taking: Promise<void> | undefined;
  // Without a link, the server has already voided the ticket.
  const take = async (ticket: string) => link?.peer.take(ticket).catch(() => {});

  async function joinServer(): Promise<Link<WorkerDesk>> {
    const entrance = await readEntrance(databaseUrl, server).catch(mayPass);
    return dial<WorkerDesk>(entrance, runner, async (opened) => {
      stop.throwIfAborted();
      link = opened;
      await opened.peer.join(introduction);
      // Only now, as the server has set the queue up.
      taking ??= takeJobs({
        connectionString: databaseUrl,
        workerId: id,
        concurrency,
        take,
        log,
        stop: noMoreJobs.signal,
      });
      say(`Working for ${entrance.url.origin}, ${concurrency} runs at a time, in ${dataDir}`);
      // A server that starts has a new token, which the next try reads.
    }).catch((error: unknown) =>
      error instanceof Refusal && error.code === 'unauthenticated' ? mayPass(error) : Promise.reject(error),
    );
  }

  async function finishRuns(): Promise<void> {
    if (!stop.aborted) await once(stop, 'abort');
    await link?.peer.leave().catch(() => {});
    say('Stopping, once the runs that have begun have ended.');
    noMoreJobs.abort();
    await taking;
    hangUp.abort();
  }

  await Promise.all([stayConnected({ join: joinServer, say, stop: hangUp.signal }), finishRuns()]);
}

/** Turns a refusal, which would end the worker, into a reason to try again. */
function mayPass(error: unknown): never {
  throw new Error(messageOf(error));
}
