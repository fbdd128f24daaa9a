import { readdirSync, readFileSync } from 'node:fs';
import { type Config, createClient } from '@libsql/client';
import { Refusal } from '@/lib/errors';
import { packagePath } from '@/server/package-root';

/** Applies the migrations that the database has not seen, each in one transaction. */
export async function migrate(config: Config): Promise<void> {
  const client = createClient(config);
  try {
    // Rebuilding a table must not cascade into the rows that refer to it.
    await client.executeMultiple(`
      PRAGMA journal_mode = WAL;
      PRAGMA foreign_keys = OFF;
      CREATE TABLE IF NOT EXISTS "_migrations" ("name" TEXT PRIMARY KEY);`);
    const applied = (await client.execute('SELECT "name" FROM "_migrations"')).rows.map((row) =>
      String(row.name),
    );
    const known = readdirSync(packagePath('prisma/migrations')).sort();
    if (applied.some((name) => !known.includes(name))) {
      throw new Refusal(
        'conflict',
        'This database was written by a newer Damogran. Upgrade before opening it.',
      );
    }
    for (const name of known.filter((name) => !applied.includes(name))) {
      const sql = readFileSync(packagePath('prisma/migrations', name, 'sqlite.sql'), 'utf8');
      await client.executeMultiple(
        `BEGIN IMMEDIATE; INSERT INTO "_migrations" VALUES ('${name}'); ${sql} COMMIT;`,
      );
    }
  } finally {
    client.close();
  }
}
