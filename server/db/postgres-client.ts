import { Client } from 'pg';
import { messageOf, Refusal } from '@/lib/errors';

const connectionTimeoutMillis = 10_000;

export async function connectPostgres(connectionString: string): Promise<Client> {
  // A lost connection also ends, or fails the query that is under way.
  const client = new Client({ connectionString, connectionTimeoutMillis, keepAlive: true }).on(
    'error',
    () => {},
  );
  try {
    await client.connect();
    return client;
  } catch (error) {
    throw new Refusal('bad_input', `Cannot connect to the PostgreSQL of DATABASE_URL: ${messageOf(error)}`);
  }
}
