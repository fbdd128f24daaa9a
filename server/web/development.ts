import { createServer } from 'node:http';
import next from 'next';
import { packagePath } from '@/server/package-root';
import type { WebInterface } from '.';

/** Next's own server, which compiles on request and reloads on change. */
export async function serveSource(hostname: string, port: number): Promise<WebInterface> {
  // Next listens for upgrades on whatever server it is given, and would close our sockets. This one never listens.
  const httpServer = createServer();
  const app = next({ dev: true, dir: packagePath(), hostname, port, httpServer });
  await app.prepare();
  const handler = app.getRequestHandler();
  return {
    handle: (request, response) => void handler(request, response).catch(() => response.destroy()),
    upgrade: (request, socket, head) => httpServer.emit('upgrade', request, socket, head),
  };
}
