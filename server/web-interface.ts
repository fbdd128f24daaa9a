import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { packagePath } from './package-root';

export interface WebInterface {
  handle(request: IncomingMessage, response: ServerResponse): void;
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export const noWebInterface: WebInterface = {
  handle: (_, response) => response.writeHead(404).end(),
  upgrade: (_, socket) => socket.destroy(),
};

/** Next serves only the views. It shares no state with the services. */
export async function startWebInterface(dev: boolean, hostname: string, port: number): Promise<WebInterface> {
  process.env.NEXT_TELEMETRY_DISABLED = '1';
  const { default: next } = await import('next');
  // Next listens for upgrades on whatever server it is given, and would close our sockets. This one never listens.
  const httpServer = createServer();
  const app = next({ dev, dir: packagePath(), hostname, port, httpServer, quiet: !dev });
  await app.prepare();
  const handler = app.getRequestHandler();
  return {
    handle: (request, response) => void handler(request, response).catch(() => response.destroy()),
    upgrade: dev
      ? (request, socket, head) => httpServer.emit('upgrade', request, socket, head)
      : noWebInterface.upgrade,
  };
}
