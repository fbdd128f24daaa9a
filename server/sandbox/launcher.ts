import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { workerEntry } from '@/server/entry-point';
import { packagePath } from '@/server/package-root';
import { type Launch, launch } from './launch';
import { boxesSocket } from './runtime';

export const DRIVERS = packagePath('server', 'sandbox', 'drivers');

/** The two sockets of drivers/init.sh. */
export interface Lines {
  status: Socket;
  io: Socket;
}

export interface Launcher {
  launch(argv: string[], env: Record<string, string>, folder: string): Promise<Lines>;
  close(): void;
}

const ID_LENGTH = 12;
/** A command that starts only a few boxes is quicker without a helper process. */
const LAUNCHES_WITHOUT_HELPER = 8;

export async function startLauncher(runtime: string): Promise<Launcher> {
  const address = boxesSocket(runtime);
  const arriving = new Map<string, (line: string, socket: Socket) => void>();
  const replies = new Map<string, (error?: string) => void>();
  let helper: { child: ChildProcess; ready: boolean } | undefined;
  let count = 0;

  // Nothing is read ahead, so that a reader who lets a flood gather is not woken for each line anyway.
  const server = createServer({ allowHalfOpen: true, highWaterMark: 1 }, (socket) => {
    // A box that is killed resets its sockets. Their readers see the end.
    socket.on('error', () => {});
    socket.once('readable', () => {
      const greeting = String(socket.read(ID_LENGTH + 1));
      const arrive = arriving.get(greeting.slice(1));
      if (arrive) arrive(greeting[0] === 's' ? 'status' : 'io', socket);
      else socket.destroy();
    });
  });
  await once(server.listen(address), 'listening');

  function startHelper() {
    const { script, options } = workerEntry('server/sandbox/launcher.entry.ts');
    const child = spawn(process.execPath, [...options.execArgv, ...(options.eval ? ['-e'] : []), script], {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      detached: true,
    });
    const started = { child, ready: false };
    const lost = () => {
      if (helper === started) helper = undefined;
      for (const reply of replies.values()) reply('the process that starts tasks has ended');
    };
    child.on('error', lost).on('exit', lost);
    child.on('message', ({ id, error }: { id: string; error?: string }) => {
      started.ready = true;
      replies.get(id)?.(error);
    });
    return started;
  }

  function send(request: Launch): Promise<void> {
    if (count > LAUNCHES_WITHOUT_HELPER) helper ??= startHelper();
    if (!helper?.ready) return launch(request);
    helper.child.send(request);
    return new Promise<void>((resolve, reject) => {
      replies.set(request.id, (error) => (error ? reject(new Error(error)) : resolve()));
    }).finally(() => replies.delete(request.id));
  }

  return {
    async launch(argv, env, folder) {
      if (!server.listening) throw new Error('The server is shutting down.');
      const id = String(++count).padStart(ID_LENGTH, '0');
      const lines: Partial<Lines> = {};
      const arrived = new Promise<Lines>((resolve) => {
        arriving.set(id, (line, socket) => {
          const { status, io } = Object.assign(lines, { [line]: socket });
          if (status && io) resolve({ status, io });
        });
      });
      try {
        await send({ id, address, argv, env, folder });
        return await arrived;
      } catch (error) {
        for (const socket of Object.values(lines)) socket.destroy();
        throw new Error(`The task could not start: ${(error as Error).message}.`);
      } finally {
        arriving.delete(id);
      }
    },
    close() {
      server.close();
      helper?.child.kill();
    },
  };
}
