import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '@/server/package-root';
import { clientFor, PASSWORD } from './client';

/** With DAMOGRAN_FROM_SOURCE, tests run the source and Next's development server, and need no build. */
const fromSource = Boolean(process.env.DAMOGRAN_FROM_SOURCE);
export const cli = fromSource
  ? ['--import', 'tsx', packagePath('server/cli/main.ts')]
  : [packagePath('bin/damogran.js')];

/** `damogran serve` as a process of its own, on a data folder of its own. */
export async function startServerProcess(settings: Record<string, string> = {}) {
  const dataDir = settings.DAMOGRAN_DATA ?? mkdtempSync(join(tmpdir(), 'damogran-serve-'));
  const { NODE_ENV: _, ...inherited } = process.env;
  const env = {
    ...inherited,
    DAMOGRAN_DATA: dataDir,
    PORT: '0',
    ...settings,
  } as unknown as NodeJS.ProcessEnv;
  const options = { env, cwd: packagePath() };
  let child: ChildProcess;
  let printed = '';
  let logged = '';
  let accounts = 0;

  function start(): Promise<string> {
    printed = '';
    child = spawn(process.execPath, [...cli, 'serve', ...(fromSource ? ['--dev'] : [])], {
      ...options,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    child.stderr!.on('data', (chunk) => {
      logged += chunk;
      process.stderr.write(chunk);
    });
    return new Promise((resolve, reject) => {
      child.on('exit', (code) => reject(new Error(`The server ended with ${code}: ${printed}`)));
      child.stdout!.on('data', (chunk) => {
        printed += chunk;
        const url = /running at (\S+)/.exec(printed)?.[1];
        if (url) resolve(url);
      });
    });
  }

  async function stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (child.kill(signal)) await once(child, 'exit');
  }

  const url = await start();
  env.PORT = new URL(url).port;

  return {
    url,
    dataDir,
    env,
    start,
    stop,
    pid: () => child.pid!,
    printed: () => printed,
    logged: () => logged,
    async restart(signal?: NodeJS.Signals) {
      await stop(signal);
      await start();
    },
    /** A new account through `damogran user add`, with its own project, and a client with its token. */
    async addPerson(name = 'person', admin = false) {
      const email = `${name}${++accounts}@example.com`;
      const args = ['user', 'add', email, '--password', PASSWORD, '--json', ...(admin ? ['--admin'] : [])];
      const { stdout } = await promisify(execFile)(process.execPath, [...cli, ...args], options);
      const made: { userId: string; projectId: string; token: string } = JSON.parse(stdout);
      const client = clientFor(url, made.projectId, { authorization: `Bearer ${made.token}` });
      return { ...made, email, name: `${name}${accounts}`, ...client };
    },
    async close() {
      await stop();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}

export type ServerProcess = Awaited<ReturnType<typeof startServerProcess>>;
export type Account = Awaited<ReturnType<ServerProcess['addPerson']>>;
