import { join } from 'node:path';
import { PrismaClientKnownRequestError } from '@prisma/client/runtime/client';
import { Refusal } from '@/lib/errors';
import type { Settings } from '@/server/settings';
import type { Prisma, PrismaClient } from './generated/client';

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

type Location = Pick<Settings, 'dataDir' | 'databaseUrl'>;

/** The URL, if the settings name PostgreSQL. */
export function postgresUrl({ databaseUrl }: Pick<Settings, 'databaseUrl'>): string | undefined {
  return databaseUrl && /^postgres(ql)?:\/\//.test(databaseUrl) ? databaseUrl : undefined;
}

function sqliteFile({ dataDir, databaseUrl }: Location): string {
  if (!databaseUrl) return join(dataDir, 'damogran.db');
  if (databaseUrl.startsWith('file:')) return databaseUrl.slice('file:'.length);
  throw new Refusal('bad_input', 'DATABASE_URL must start with postgresql:// or, for SQLite, with file:.');
}

/** Connects and migrates. Only the driver that is needed is loaded. */
export async function openDatabase(location: Location): Promise<Database> {
  const url = postgresUrl(location);
  return url
    ? (await import('./postgres')).openPostgres(url)
    : (await import('./sqlite')).openSqlite(sqliteFile(location));
}

export function isDuplicate(error: unknown): boolean {
  return error instanceof PrismaClientKnownRequestError && error.code === 'P2002';
}
