import { Client } from 'pg';
import { inject } from 'vitest';
import { newId } from '@/server/db/ids';

declare module 'vitest' {
  interface ProvidedContext {
    /** What `startTestServer` runs on. */
    database: 'sqlite' | 'postgresql';
    postgresUrl?: string;
  }
}

export const hasPostgres = inject('postgresUrl') !== undefined;

export async function newPostgresDatabase(): Promise<string> {
  const url = new URL(inject('postgresUrl')!);
  const client = new Client(url.href);
  await client.connect();
  url.pathname = `test_${newId()}`;
  await client.query(`CREATE DATABASE ${url.pathname.slice(1)}`);
  await client.end();
  return url.href;
}
