import { pathToFileURL } from 'node:url';
import type { Client, Config, InStatement, Transaction } from '@libsql/client';
import { PrismaLibSql } from '@prisma/adapter-libsql';

export function sqliteConfig(file: string): Config {
  // The timeout is for `damogran user add`, which writes beside a running server.
  return { url: pathToFileURL(file).href, timeout: 5000 };
}

/**
 * libsql opens a connection for every transaction and leaves closing it to the garbage collector, so steady
 * saving runs out of file descriptors. Prisma's adapter lets nothing else in during a transaction, which makes
 * one connection enough.
 */
export class SqliteAdapter extends PrismaLibSql {
  override createClient(config: Config): Client {
    const client = super.createClient(config);
    // `executeMultiple` ends by rolling back whatever is still open, and SQLite may have done that already.
    const rollback = () => client.executeMultiple('');
    const transaction = {
      execute: (statement: InStatement) => client.execute(statement),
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
