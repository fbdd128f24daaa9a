import { join } from 'node:path';
import { Refusal } from '@/lib/errors';
import type { Settings } from '@/server/settings';
import { Prisma, PrismaClient } from './generated/client';
import { migrate } from './migrate';
import { SqliteAdapter, sqliteConfig } from './sqlite';

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

export async function openDatabase({
  dataDir,
  databaseUrl,
}: Pick<Settings, 'dataDir' | 'databaseUrl'>): Promise<Database> {
  if (databaseUrl && !databaseUrl.startsWith('file:')) {
    throw new Refusal('bad_input', 'DATABASE_URL must name a SQLite file, as in file:/srv/damogran.db.');
  }
  const config = sqliteConfig(databaseUrl?.slice('file:'.length) ?? join(dataDir, 'damogran.db'));
  await migrate(config);
  return new PrismaClient({
    adapter: new SqliteAdapter(config),
    transactionOptions: { maxWait: 60_000, timeout: 60_000 },
  });
}

export function isDuplicate(error: unknown): boolean {
  return error instanceof Prisma.PrismaClientKnownRequestError && error.code === 'P2002';
}
