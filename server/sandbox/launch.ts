import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';

export interface Launch {
  id: string;
  /** Where the server waits for the box's two sockets. */
  address: string;
  argv: string[];
  env: Record<string, string>;
  folder: string;
}

/** Starts a box on sockets that lead straight to the server, so that no output passes through this process. */
export async function launch({
  id,
  address,
  argv: [program = '', ...rest],
  env,
  folder,
}: Launch): Promise<void> {
  const [status, io] = [connect(address).pause(), connect(address).pause()];
  const greet = (socket: Socket, line: string) =>
    new Promise((resolve, reject) =>
      socket.on('error', reject).write(line + id, (error) => (error ? reject(error) : resolve(socket))),
    );
  try {
    await Promise.all([greet(status, 's'), greet(io, 'i')]);
    const child = spawn(program, rest, {
      cwd: folder,
      env: env as NodeJS.ProcessEnv,
      // Descriptor 3 is for bubblewrap's --info-fd.
      stdio: [status, io, io, status],
      // In a group of its own, which can be killed as one and which Ctrl+C in the terminal does not reach.
      detached: true,
    });
    if (child.pid === undefined) await once(child, 'spawn');
    child.unref();
  } finally {
    status.destroy();
    io.destroy();
  }
}
