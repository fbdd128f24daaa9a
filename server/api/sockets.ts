import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { applyWSSHandler } from '@trpc/server/adapters/ws';
import { type WebSocket, WebSocketServer } from 'ws';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import type { Visitor } from '@/server/collab/types';
import type { Services } from '@/server/services';
import { TARGETS_PATH } from '@/server/targets/protocol';
import { WORKERS_PATH } from '@/server/workers/path';
import { statuses } from './statuses';
import { appRouter } from './trpc/root';

async function visitorOf(
  { identify, policy, store }: Services,
  { headers }: IncomingMessage,
): Promise<Visitor> {
  const { person } = await identify(headers);
  return {
    userId: person?.id ?? null,
    name: person?.name ?? 'Guest',
    async roleIn(documentId) {
      const document = await store.locate(documentId);
      if (!document || document.kind === 'file') return null;
      return (await policy.grantAt(await identify(headers), document))?.role ?? null;
    },
  };
}

/** The WebSockets: co-editing, other machines, and tRPC for held polls, of which HTTP/1.1 allows a browser only six. */
export function createSockets(services: Services) {
  const server = new WebSocketServer({ noServer: true, maxPayload: limits.socketMessageBytes });
  applyWSSHandler({
    wss: server,
    router: appRouter,
    createContext: ({ req }) => ({ services, identify: () => services.identify(req.headers) }),
    keepAlive: { enabled: true, pingMs: 30_000, pongWaitMs: 30_000 },
  });

  type Accept = (socket: WebSocket) => void;
  const routes: Record<string, (request: IncomingMessage) => Promise<Accept>> = {
    '/api/trpc': async (request) => (socket) => server.emit('connection', socket, request),
    [TARGETS_PATH]: (request) => services.targets.admit(request.headers.authorization),
    [WORKERS_PATH]: (request) => services.workers.admit(request.headers.authorization),
    '/collab': async (request) => {
      const visitor = await visitorOf(services, request);
      return (socket) => services.collab.connect(socket, request, visitor);
    },
  };

  return {
    /** False when the path is not ours. */
    upgrade(path: string, request: IncomingMessage, socket: Duplex, head: Buffer): boolean {
      const route = routes[path];
      route?.(request).then(
        (accept) =>
          server.handleUpgrade(request, socket, head, (opened) => {
            // ws closes the socket itself after a bad frame; unheard, the error would end the process.
            opened.on('error', () => {});
            accept(opened);
          }),
        (error: unknown) =>
          error instanceof Refusal
            ? socket.end(`HTTP/1.1 ${statuses[error.code].http} Refused\r\n\r\n`)
            : socket.destroy(),
      );
      return route !== undefined;
    },
    close(): void {
      for (const socket of server.clients) socket.terminate();
    },
  };
}
