import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { inject } from 'vitest';
import { issueToken } from '@/server/access/tokens';
import { addPersonalProject, addUser } from '@/server/access/users';
import { startServer } from '@/server/main';
import { readSettings } from '@/server/settings';
import { clientFor, PASSWORD } from './client';
import { newPostgresDatabase } from './postgres';

/** A whole server but for its web interface, inside the test's process, on a data folder of its own. */
export async function startTestServer(env: Record<string, string> = {}) {
  const dataDir = env.DAMOGRAN_DATA ?? mkdtempSync(join(tmpdir(), 'damogran-test-'));
  const database = inject('database') === 'postgresql' ? { DATABASE_URL: await newPostgresDatabase() } : {};
  const start = (port: string) =>
    startServer(
      readSettings({
        DAMOGRAN_PYTHON: process.env.DAMOGRAN_PYTHON,
        DAMOGRAN_SANDBOX: process.env.DAMOGRAN_SANDBOX,
        ...database,
        ...env,
        DAMOGRAN_DATA: dataDir,
        PORT: port,
      }),
      pino({ level: 'error' }),
      'none',
    );
  let server = await start('0');
  const { url } = server.services;
  let accounts = 0;

  return {
    url,
    dataDir,
    get services() {
      return server.services;
    },
    /** A new account with its own project, and a client with its token. */
    async addPerson(name = 'person', admin = false) {
      const email = `${name.toLowerCase()}-${++accounts}@example.com`;
      const made = await addUser(
        server.services.db,
        { email, name, password: PASSWORD, admin },
        async (tx, person) => ({
          ...(await addPersonalProject(tx, person)),
          token: await issueToken(tx, person.id, 'test'),
        }),
      );
      return { ...made, email, ...clientFor(url, made.projectId, { authorization: `Bearer ${made.token}` }) };
    },
    async restart() {
      await server.close();
      server = await start(new URL(url).port);
    },
    async close() {
      await server.close();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;
export type TestPerson = Awaited<ReturnType<TestServer['addPerson']>>;
