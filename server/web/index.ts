import type { IncomingMessage, RequestListener } from 'node:http';
import type { Duplex } from 'node:stream';
import { serveBuilt } from './built';
import { FRAME_POLICY } from './policy';

export interface WebInterface {
  handle: RequestListener;
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

async function start(mode: 'built' | 'dev' | 'none', hostname: string, port: number): Promise<WebInterface> {
  if (mode === 'dev') {
    process.env.NEXT_TELEMETRY_DISABLED = '1';
    return (await import('./development')).serveSource(hostname, port);
  }
  const handle: RequestListener =
    mode === 'built' ? serveBuilt() : (_, response) => response.writeHead(404).end();
  return { handle, upgrade: (_, socket) => socket.destroy() };
}

/** The views. They share no state with the services. */
export async function startWebInterface(...args: Parameters<typeof start>): Promise<WebInterface> {
  const { handle, upgrade } = await start(...args);
  return {
    upgrade,
    handle(request, response) {
      // Under any other spelling of its address the frame gets the views' policy, which blocks its script.
      if (request.url === '/frame.html') response.setHeader('content-security-policy', FRAME_POLICY);
      handle(request, response);
    },
  };
}
