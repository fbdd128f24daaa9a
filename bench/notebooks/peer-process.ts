import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { freePort } from '@/scripts/postgres-cluster';
import { descendantsOf } from '../timing';

/** A scratch home and a loopback port for a peer that is installed beside `python`. */
export async function peerSite(python: string) {
  const home = mkdtempSync(join(tmpdir(), 'damogran-peer-'));
  const cwd = join(home, 'notebooks');
  mkdirSync(cwd);
  const bin = dirname(python);
  const env = {
    PATH: `${bin}:${process.env.PATH}`,
    HOME: home,
    LANG: 'C.UTF-8',
    MARIMO_SKIP_UPDATE_CHECK: '1',
  };
  const options = { cwd, env: env as unknown as NodeJS.ProcessEnv };
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;

  return {
    cwd,
    port,
    url,
    token: randomUUID(),
    write(path: string, text: string): void {
      mkdirSync(dirname(join(home, path)), { recursive: true });
      writeFileSync(join(home, path), text);
    },
    run: (program: string, args: string[]) => promisify(execFile)(join(bin, program), args, options),

    async serve(program: string, args: string[], healthPath: string) {
      const child = spawn(join(bin, program), args, { ...options, stdio: 'ignore' });
      const pid = child.pid as number;
      while (!(await fetch(url + healthPath).catch(() => null))?.ok) {
        if (child.exitCode !== null) throw new Error(`${program} did not start.`);
        await sleep(25);
      }
      async function stop(): Promise<void> {
        const all = [pid, ...descendantsOf(pid)];
        for (const id of all) {
          try {
            process.kill(id, 'SIGKILL');
          } catch {
            // It ended with its parent.
          }
        }
        await once(child, 'exit');
        rmSync(home, { recursive: true, force: true, maxRetries: 3 });
      }
      return { pid, stop };
    },
  };
}
