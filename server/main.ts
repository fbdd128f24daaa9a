import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import type { Logger } from 'pino';
import { messageOf, Refusal } from '@/lib/errors';
import { serveApi } from './api';
import { claimInstance } from './data-folder';
import { createServices, type Services } from './services';
import type { Settings } from './settings';
import { startWebInterface } from './web';

export interface RunningServer {
  services: Services;
  /** Stores open pages and ends running runs. */
  close(): Promise<void>;
}

async function listen(server: Server, { host, port }: Settings): Promise<number> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new Refusal(
      'conflict',
      `Cannot listen on ${host}:${port}. Set PORT or HOST. (${messageOf(error)})`,
    );
  }
  return (server.address() as AddressInfo).port;
}

function localUrl(host: string, port: number): string {
  const name = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host;
  return new URL(`http://${isIPv6(name) ? `[${name}]` : name}:${port}`).origin;
}

export async function startServer(
  settings: Settings,
  log: Logger,
  web: 'built' | 'dev' | 'none',
): Promise<RunningServer> {
  const unlock = await claimInstance(settings, (error) => {
    // Saving now could overwrite what the other server has stored. Open tabs still hold their edits.
    log.fatal(error.message);
    process.exit(1);
  });
  // No limit on a whole request: an upload of gigabytes takes its time.
  const server = createServer({ requestTimeout: 0, headersTimeout: 60_000, keepAliveTimeout: 65_000 });
  server.on('request', (_, response) =>
    response.writeHead(503, { 'retry-after': '1' }).end('Damogran is starting.'),
  );
  const port = await listen(server, settings);

  const [services, webInterface] = await Promise.all([
    createServices(settings, settings.publicUrl ?? localUrl(settings.host, port), log),
    startWebInterface(web, settings.host, port),
  ]);
  const closeSockets = serveApi(server.removeAllListeners('request'), services, webInterface);

  return {
    services,
    async close() {
      server.close();
      await services.close();
      closeSockets();
      server.closeAllConnections();
      await unlock();
    },
  };
}
