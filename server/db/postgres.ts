import { setTimeout as sleep } from 'node:timers/promises';
import { PrismaPg } from '@prisma/adapter-pg';
import type { SqlQuery, SqlQueryable } from '@prisma/driver-adapter-utils';
import type { Client } from 'pg';
import { Refusal } from '@/lib/errors';
import { storable } from '@/lib/storable';
import type { PrismaClient } from './generated/client';
import { PrismaClient as PostgresClient } from './generated/postgresql/client';
import { migrate } from './migrate';
import { connectPostgres } from './postgres-client';
import { transactionOptions } from './transactions';

/** Keys of advisory locks. They need only differ from those of other programs in the same database. */
const TAKE_TURN = 'SELECT pg_advisory_xact_lock(4242, 1)';
const CLAIM_SERVER = 'SELECT pg_try_advisory_lock(4242, 2) AS claimed';

/** PostgreSQL fails a query that holds a NUL. An id or a name with one should match nothing, as on SQLite. */
function withoutNul<Queryable extends SqlQueryable>(queryable: Queryable): Queryable {
  const [query, execute] = [queryable.queryRaw.bind(queryable), queryable.executeRaw.bind(queryable)];
  const clean = (given: SqlQuery): SqlQuery => ({
    ...given,
    args: given.args.map((value) =>
      typeof value === 'string' && value.includes('\0') ? storable(value) : value,
    ),
  });
  queryable.queryRaw = (given) => query(clean(given));
  queryable.executeRaw = (given) => execute(clean(given));
  return queryable;
}

/** Our transactions check and then write, which is right only if they take turns, as they do on SQLite. */
class TurnTakingAdapter extends PrismaPg {
  override async connect(): ReturnType<PrismaPg['connect']> {
    const adapter = withoutNul(await super.connect());
    const begin = adapter.startTransaction.bind(adapter);
    adapter.startTransaction = async (isolation) => {
      const transaction = withoutNul(await begin(isolation));
      // One that names an isolation level is a long read of a snapshot, and holds up nobody.
      if (isolation) return transaction;
      try {
        await transaction.executeRaw({ sql: TAKE_TURN, args: [], argTypes: [] });
        return transaction;
      } catch (error) {
        await transaction.executeRaw({ sql: 'ROLLBACK', args: [], argTypes: [] }).catch(() => {});
        await transaction.rollback();
        throw error;
      }
    };
    return adapter;
  }
}

export async function openPostgres(connectionString: string): Promise<PrismaClient> {
  const client = await connectPostgres(connectionString);
  try {
    await client.query(`BEGIN; ${TAKE_TURN}`);
    await migrate('postgresql', { run: (script) => client.query(script), query: (sql) => client.query(sql) });
    await client.query('COMMIT');
  } finally {
    await client.end();
  }
  const adapter = new TurnTakingAdapter({
    connectionString,
    connectionTimeoutMillis: transactionOptions.maxWait,
  });
  // Both clients come from one schema, and we use only what SQLite's has too.
  return new PostgresClient({ adapter, transactionOptions }) as unknown as PrismaClient;
}

/**
 * Open pages live in one server's memory, so a database has one web server. The claim is a lock that ends with
 * its connection. It is taken again after the database was away; `onLost` is called if another server was quicker.
 */
export async function claimDatabase(
  connectionString: string,
  onLost: (error: Refusal) => void,
): Promise<() => Promise<void>> {
  let holder: Client;
  let released = false;
  const taken = new Refusal(
    'conflict',
    'Another Damogran server is using this database. For more capacity, start `damogran worker`.',
  );

  async function claim(): Promise<void> {
    holder = await connectPostgres(connectionString);
    if (!(await holder.query(CLAIM_SERVER)).rows[0].claimed || released) {
      await holder.end();
      throw taken;
    }
    holder.once('end', reclaim);
  }

  async function reclaim(): Promise<void> {
    while (!released) {
      try {
        return await claim();
      } catch (error) {
        if (error === taken) return released ? undefined : onLost(taken);
        await sleep(500, null, { ref: false });
      }
    }
  }

  await claim();
  return () => {
    released = true;
    return holder.end();
  };
}
