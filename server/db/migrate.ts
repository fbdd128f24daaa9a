import { readdirSync, readFileSync } from 'node:fs';
import { Refusal } from '@/lib/errors';
import { packagePath } from '@/server/package-root';

/** A connection inside a transaction that keeps other processes from migrating at the same time. */
export interface Migrating {
  run(script: string): Promise<unknown>;
  query(sql: string): Promise<{ rows: Record<string, unknown>[] }>;
}

function knownMigrations(): string[] {
  return readdirSync(packagePath('prisma/migrations')).sort();
}

/** Applies the migrations that the database has not seen. */
export async function migrate(dialect: 'sqlite' | 'postgresql', connection: Migrating): Promise<void> {
  await connection.run('CREATE TABLE IF NOT EXISTS "_migrations" ("name" TEXT PRIMARY KEY)');
  const applied = (await connection.query('SELECT "name" FROM "_migrations"')).rows.map((row) =>
    String(row.name),
  );
  const known = knownMigrations();
  if (applied.some((name) => !known.includes(name))) {
    throw new Refusal(
      'conflict',
      'This database was written by a newer Damogran. Upgrade before opening it.',
    );
  }
  for (const name of known.filter((name) => !applied.includes(name))) {
    await connection.run(readFileSync(packagePath('prisma/migrations', name, `${dialect}.sql`), 'utf8'));
    await connection.run(`INSERT INTO "_migrations" VALUES ('${name}')`);
  }
}
