import { connectPostgres } from '@/server/db/postgres-client';
import { WORKERS_PATH } from '../path';

const UNDEFINED_TABLE = '42P01';

/** Where the web server is, and the token that it made for workers when it started. */
export async function readEntrance(
  databaseUrl: string,
  server?: string,
): Promise<{ url: URL; token: string }> {
  const client = await connectPostgres(databaseUrl);
  try {
    const [entrance] = await client
      .query<{ url: string; token: string }>('SELECT url, token FROM "WorkerEntrance"')
      .then(
        ({ rows }) => rows,
        (error: { code?: string }) => (error.code === UNDEFINED_TABLE ? [] : Promise.reject(error)),
      );
    if (!entrance) throw new Error('No server has started on this database yet.');
    return { url: new URL(WORKERS_PATH, server ?? entrance.url), token: entrance.token };
  } finally {
    await client.end();
  }
}
