import type { Transaction } from '@/server/db';
import { Prisma } from '@/server/db/generated/client';

/** Few, since one row can hold megabytes. */
const BATCH = 50;

interface Table {
  fields: Record<string, unknown>;
  findMany(query?: object): Promise<{ id?: string | number }[]>;
  createMany(query: { data: object[] }): Promise<unknown>;
}

function tableOf(db: Transaction, model: string): Table {
  return (db as unknown as Record<string, Table>)[
    model.replace(/^./, (first) => first.toLowerCase())
  ] as Table;
}

async function* batchesOf(table: Table): AsyncGenerator<object[]> {
  // Tables without an id hold a few short rows for each person or project.
  if (!('id' in table.fields)) return yield await table.findMany();
  for (let after: string | number | undefined; ; ) {
    const rows = await table.findMany({ where: { id: { gt: after } }, orderBy: { id: 'asc' }, take: BATCH });
    yield rows;
    if (rows.length < BATCH) return;
    after = rows.at(-1)?.id;
  }
}

/** Copies every table, between any two of our databases. The schema lists each model after those it refers to. */
export async function copyRows(from: Transaction, to: Transaction): Promise<void> {
  for (const model of Object.values(Prisma.ModelName)) {
    // Each start of a server writes it anew, so a database without accounts may have its own already.
    if (model === 'WorkerEntrance') continue;
    for await (const data of batchesOf(tableOf(from, model))) await tableOf(to, model).createMany({ data });
  }
}

/** Rows that came with their numbers have not moved PostgreSQL's counters on. */
export async function resetCounters(tx: Transaction): Promise<void> {
  const columns = await tx.$queryRaw<{ table: string; column: string }[]>`
    SELECT table_name::text AS "table", column_name::text AS "column" FROM information_schema.columns
    WHERE table_schema = current_schema() AND column_default LIKE 'nextval%'`;
  for (const { table, column } of columns.filter(({ table }) => table in Prisma.ModelName)) {
    await tx.$executeRawUnsafe(
      `SELECT setval(pg_get_serial_sequence('"${table}"', '${column}'), max("${column}")) FROM "${table}"`,
    );
  }
}
