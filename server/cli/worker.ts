import { availableParallelism } from 'node:os';
import { pino } from 'pino';
import { Refusal } from '@/lib/errors';
import { lockDataFolder, makeDataFolder } from '@/server/data-folder';
import { postgresUrl } from '@/server/db';
import { connectPostgres } from '@/server/db/postgres-client';
import { serverUrl } from '@/server/link/dial';
import { createSandbox } from '@/server/sandbox';
import { readSettings } from '@/server/settings';
import { work } from '@/server/workers/worker';
import { stopSignal } from './stop-signal';

const MOST_RUNS = 1000;

export async function worker(options: { concurrency?: string; server?: string }): Promise<number> {
  const settings = readSettings();
  const databaseUrl = postgresUrl(settings);
  if (!databaseUrl)
    throw new Refusal(
      'bad_input',
      "A worker needs PostgreSQL. Set DATABASE_URL to the server's postgresql:// URL.",
    );
  const concurrency = Number(options.concurrency ?? Math.max(4, availableParallelism()));
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MOST_RUNS)
    throw new Refusal('bad_input', `--concurrency takes a whole number from 1 to ${MOST_RUNS}.`);
  const server = options.server && serverUrl(options.server).origin;
  // A database that is away later is waited for, but at the start the URL is more likely wrong.
  await (await connectPostgres(databaseUrl)).end();

  makeDataFolder(settings.dataDir);
  const unlock = await lockDataFolder(settings.dataDir);
  const log = pino({ base: undefined }, process.stderr);
  // One run's forgotten failure must not interrupt the others.
  process.on('unhandledRejection', (error) => log.error({ err: error }, 'unhandled failure'));
  const stop = stopSignal();
  const sandbox = await createSandbox(settings);
  try {
    await work({ settings, databaseUrl, server, concurrency, sandbox, log, say: console.log, stop });
  } finally {
    await sandbox.close();
    await unlock();
  }
  return process.exit(0);
}
