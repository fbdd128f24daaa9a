import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createClient, LibsqlError } from '@libsql/client';
import { Refusal } from '@/lib/errors';
import { postgresUrl } from './db';
import { privateSqliteUrl } from './db/sqlite-url';
import type { Settings } from './settings';

export function makeDataFolder(dataDir: string): void {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
}

/** Claims the folder for this process. SQLite's file lock serves, as the system frees it however we end. */
export async function lockDataFolder(dataDir: string): Promise<() => Promise<void>> {
  const client = createClient({ url: privateSqliteUrl(join(dataDir, 'server.lock')) });
  try {
    const lock = await client.transaction('write');
    return () => lock.rollback();
  } catch (error) {
    if (error instanceof LibsqlError && error.code === 'SQLITE_BUSY') {
      throw new Refusal('conflict', `Another Damogran is using ${dataDir}. Stop it, or set DAMOGRAN_DATA.`);
    }
    throw error;
  }
}

/** Keeps any other server off the data folder and the database, until the returned function is called. */
export async function claimInstance(
  settings: Settings,
  onLost: (error: Refusal) => void,
): Promise<() => Promise<void>> {
  makeDataFolder(settings.dataDir);
  const unlock = await lockDataFolder(settings.dataDir);
  const url = postgresUrl(settings);
  if (!url) return unlock;
  try {
    const release = await (await import('./db/postgres')).claimDatabase(url, onLost);
    return () => release().then(unlock);
  } catch (error) {
    await unlock();
    throw error;
  }
}
