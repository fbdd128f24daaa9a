import { once } from 'node:events';
import { chmod } from 'node:fs/promises';
import type { Server as HttpServer } from 'node:http';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';

/** One box's way to the proxy. */
export interface Entrance {
  /** A Unix socket, to be mounted in the box. */
  socket: string;
  close(): void;
}

/** Each box has a socket of its own, so that the one with the most connections gives way when all are in use. */
export function createEntrances(
  proxy: HttpServer,
  folder: string,
  maxConnections: number,
): () => Promise<Entrance> {
  const boxes = new Set<Set<Socket>>();
  let count = 0;

  function admit(own: Set<Socket>, connection: Socket): void {
    own.add(connection.on('close', () => own.delete(connection)));
    if ([...boxes].reduce((total, { size }) => total + size, 0) > maxConnections) {
      const most = [...boxes].reduce((found, box) => (box.size > found.size ? box : found), own);
      const newest = [...most].at(-1) as Socket;
      most.delete(newest.destroy());
    }
    if (!connection.destroyed) proxy.emit('connection', connection);
  }

  return async () => {
    const socket = join(folder, `p${++count}.sock`);
    const own = new Set<Socket>();
    const server = createServer({ allowHalfOpen: true }, (connection) => admit(own, connection));
    await once(server.listen(socket), 'listening');
    // Tasks may be another user. The folder around it keeps everybody else out.
    await chmod(socket, 0o666);
    boxes.add(own);
    return {
      socket,
      close() {
        boxes.delete(own);
        server.close();
        for (const connection of own) connection.destroy();
      },
    };
  };
}
