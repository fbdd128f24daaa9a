import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createClient, LibsqlError } from '@libsql/client';
import { Refusal } from '@/lib/errors';

export function makeDataFolder(dataDir: string): void {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
}

/** Claims the folder for this process. SQLite's file lock serves, as the system frees it however we end. */
export async function lockDataFolder(dataDir: string): Promise<() => Promise<void>> {
  const client = createClient({ url: pathToFileURL(join(dataDir, 'server.lock')).href });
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
