import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';

const DEBIAN = '/usr/lib/postgresql';

/** The folder of PostgreSQL's server programs, which Debian keeps off the PATH. */
export function postgresPrograms(): string | undefined {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
  const initdb = which.sync('initdb', { nothrow: true, path: [process.env.PATH, ...debian].join(':') });
  return initdb ? dirname(initdb) : undefined;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A throw-away PostgreSQL on loopback, for tests and the benchmark. */
export async function startPostgres({ durable = true } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'damogran-postgres-'));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, args: string[]) =>
    promisify(execFile)(join(postgresPrograms() ?? '', program), ['-D', folder, ...args], {
      ...user,
      cwd: folder,
    });
  const port = await freePort();
  const options = `-p ${port} -h 127.0.0.1 -k ${folder} -N 300${durable ? '' : ' -F'}`;
  const start = () => run('pg_ctl', ['start', '--wait', '--log', join(folder, 'log'), '-o', options]);
  const stop = () => run('pg_ctl', ['stop', '--wait', '--mode', 'immediate']);

  // A locale that sorts as people do, like most real databases, and unlike SQLite.
  const locale = ['--encoding=UTF8', '--locale=C', '--locale-provider=icu', '--icu-locale=en'];
  await run('initdb', ['--username=damogran', '--auth=trust', '--no-sync', ...locale]);
  await start();
  return {
    url: `postgresql://damogran@127.0.0.1:${port}/postgres`,
    start,
    stop,
    async remove(): Promise<void> {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
