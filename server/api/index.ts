import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { createHTTPHandler } from '@trpc/server/adapters/standalone';
import { limits } from '@/lib/limits';
import type { Services } from '@/server/services';
import type { WebInterface } from '@/server/web';
import { objectionTo } from './origin';
import { createRest } from './rest';
import { createSockets } from './sockets';
import { appRouter } from './trpc/root';

const TRPC = '/api/trpc/';
const REST = /^\/(brain|api|s)\/|^\/(healthz|mcp)$/;

const pathOf = (request: IncomingMessage) => request.url?.split('?')[0] ?? '/';

/** Sends each request to tRPC, REST, a socket or the web interface. Gives a function that ends the sockets. */
export function serveApi(server: Server, services: Services, web: WebInterface): () => void {
  const sockets = createSockets(services);
  // Next has its own use for the global Request and Response.
  const rest = getRequestListener(createRest(services).fetch, { overrideGlobalObjects: false });
  const trpc = createHTTPHandler({
    router: appRouter,
    basePath: TRPC,
    maxBodySize: limits.requestBytes,
    createContext: ({ req }) => ({ services, identify: () => services.identify(req.headers) }),
  });

  server.on('request', (request: IncomingMessage, response: ServerResponse) => {
    const path = pathOf(request);
    response.setHeader('x-content-type-options', 'nosniff');
    response.setHeader('referrer-policy', 'same-origin');
    const objection = path !== '/healthz' && objectionTo(request, services.url);
    if (objection) response.writeHead(403, { 'content-type': 'text/plain; charset=utf-8' }).end(objection);
    else if (path.startsWith(TRPC)) trpc(request, response.setHeader('cache-control', 'no-store'));
    else if (REST.test(path)) void rest(request, response);
    else web.handle(request, response);
  });

  server.on('upgrade', (request: IncomingMessage, socket, head) => {
    socket.on('error', () => socket.destroy());
    if (objectionTo(request, services.url)) socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    else if (!sockets.upgrade(pathOf(request), request, socket, head)) web.upgrade(request, socket, head);
  });
  return sockets.close;
}
