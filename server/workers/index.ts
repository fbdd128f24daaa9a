import type { Logger } from 'pino';
import type { WebSocket } from 'ws';
import { Refusal } from '@/lib/errors';
import { newToken, sha256 } from '@/server/access/keys';
import { type Database, postgresUrl } from '@/server/db';
import { createRunner, type RunnerOptions } from '@/server/runner';
import type { Runner } from '@/server/runner/types';
import type { Settings } from '@/server/settings';
import { createFleet } from './fleet';
import { spreadRunner } from './spread-runner';

export interface Workers {
  /** Runs here, or on the worker that holds the workspace. */
  runner: Runner;
  /** Checks a request's token, and gives the function that takes its socket. */
  admit(authorization?: string): Promise<(socket: WebSocket) => void>;
  close(): Promise<void>;
}

interface WorkerDeps extends RunnerOptions {
  settings: Settings;
  url: string;
  db: Database;
  log: Logger;
}

const turnAway = () => Promise.reject(new Refusal('unauthenticated', 'This is not the token for workers.'));

/** Lets workers join, where the database is PostgreSQL. Whoever can read the database may be one. */
export async function createWorkers(deps: WorkerDeps): Promise<Workers> {
  const { settings, url, db, log, sandbox } = deps;
  const local = createRunner(deps);
  const databaseUrl = postgresUrl(settings);
  if (!databaseUrl) return { runner: local, admit: turnAway, close: async () => {} };

  const { network, networkAllow } = settings;
  const fleet = createFleet(databaseUrl, { confinement: sandbox.confinement, network, networkAllow }, log);
  const entrance = { url, token: newToken() };
  await db.workerEntrance.upsert({ where: { id: 1 }, create: { id: 1, ...entrance }, update: entrance });
  const expected = sha256(`Bearer ${entrance.token}`);
  return {
    runner: await spreadRunner({ ...deps, fleet, local }),
    admit: (authorization = '') => (sha256(authorization) === expected ? fleet.acceptor() : turnAway()),
    close: fleet.close,
  };
}
