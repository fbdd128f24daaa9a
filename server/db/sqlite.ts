import { type Client, type Config, createClient, type InStatement, type Transaction } from '@libsql/client';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import { PrismaClient } from './generated/client';
import { giveWay } from './give-way';
import { migrate } from './migrate';
import { privateSqliteUrl } from './sqlite-url';
import { transactionOptions } from './transactions';

/**
 * libsql opens a connection for every transaction and leaves closing it to the garbage collector, so steady
 * saving runs out of file descriptors. Prisma's adapter lets nothing else in during a transaction, which makes
 * one connection enough.
 */
class SqliteAdapter extends PrismaLibSql {
  override createClient(config: Config): Client {
    const client = super.createClient(config);
    const execute = client.execute.bind(client);
    client.execute = (statement: InStatement) => giveWay().then(() => execute(statement));
    // `executeMultiple` ends by rolling back whatever is still open, and SQLite may have done that already.
    const rollback = () => client.executeMultiple('');
    const transaction = {
      execute: client.execute,
      commit: () => client.executeMultiple('COMMIT'),
      rollback,
    };
    client.transaction = async () => {
      await client.execute('BEGIN IMMEDIATE');
      return transaction as Transaction;
    };
    return client;
  }
}

export async function openSqlite(file: string): Promise<PrismaClient> {
  // The timeout is for commands that write beside a running server.
  const config = { url: privateSqliteUrl(file), timeout: 5000 };
  const client = createClient(config);
  // Rebuilding a table must not cascade into the rows that refer to it.
  await client.executeMultiple('PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF');
  const transaction = await client.transaction('write');
  try {
    await migrate('sqlite', {
      run: (script) => transaction.executeMultiple(script),
      query: (sql) => transaction.execute(sql),
    });
    await transaction.commit();
  } finally {
    transaction.close();
  }
  return new PrismaClient({ adapter: new SqliteAdapter(config), transactionOptions });
}
