import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { packagePath } from '@/server/package-root';

export const DRIVERS = packagePath('server', 'sandbox', 'drivers');

/** The two sockets of drivers/init.pl. */
export interface Lines {
  status: Socket;
  io: Socket;
}

export interface Launcher {
  launch(argv: string[], env: Record<string, string>, folder: string): Promise<Lines>;
  close(): void;
}

const ID_LENGTH = 12;

/** The server's side of drivers/launcher.pl. `runtime` is a private folder, which is removed if the server dies. */
export async function startLauncher(perl: string, runtime: string): Promise<Launcher> {
  const waiting = new Map<
    string,
    { lines: Partial<Lines>; resolve(lines: Lines): void; reject(error: Error): void }
  >();
  let child: ChildProcessByStdio<Writable, Readable, null> | undefined;
  let count = 0;

  const server = createServer({ allowHalfOpen: true }, (socket) => {
    // A box that is killed resets its sockets. Their readers see the end.
    socket.on('error', () => {});
    socket.once('readable', () => {
      const greeting = String(socket.read(ID_LENGTH + 1));
      const launch = waiting.get(greeting.slice(1));
      if (!launch) return socket.destroy();
      const { status, io } = Object.assign(launch.lines, { [greeting[0] === 's' ? 'status' : 'io']: socket });
      if (status && io) launch.resolve({ status, io });
    });
  });
  await once(server.listen(join(runtime, 'boxes.sock')), 'listening');

  function start() {
    // Detached, so that Ctrl+C in the terminal reaches only the server, which then stops its tasks in order.
    const started = spawn(perl, [join(DRIVERS, 'launcher.pl'), runtime], {
      env: { PATH: '/usr/bin:/bin', NODE_ENV: process.env.NODE_ENV },
      stdio: ['pipe', 'pipe', 'ignore'],
      detached: true,
    });
    const lost = () => {
      child = undefined;
      for (const launch of waiting.values())
        launch.reject(new Error('The process that starts tasks has ended.'));
    };
    started.on('error', lost).on('exit', lost);
    started.stdin.on('error', () => {});
    createInterface(started.stdout).on('line', (line) => {
      waiting
        .get(line.slice(0, ID_LENGTH))
        ?.reject(new Error(`The task could not start:${line.slice(ID_LENGTH)}.`));
    });
    return started;
  }

  return {
    launch(argv, env, folder) {
      if (!server.listening) return Promise.reject(new Error('The server is shutting down.'));
      const id = String(++count).padStart(ID_LENGTH, '0');
      const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
      const fields = [id, folder, String(variables.length), ...variables, ...argv];
      child ??= start();
      child.stdin.write(`${fields.map((field) => Buffer.byteLength(field)).join(' ')}\n${fields.join('')}`);
      return new Promise<Lines>((resolve, reject) => waiting.set(id, { lines: {}, resolve, reject })).finally(
        () => waiting.delete(id),
      );
    },
    close() {
      server.close();
      child?.stdin.end();
      child?.stdout.destroy();
    },
  };
}
