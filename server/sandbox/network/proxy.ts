import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { Duplex } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { messageOf, Refusal } from '@/lib/errors';
import { targetOf } from './addresses';
import { responseTo } from './fetch';
import type { Gate } from './gate';
import { aliasOf, indexForwarder } from './indexes';
import type { Index } from './operator';

const FOR_ONE_HOP = /^(connection|keep-alive|proxy-.*|te|upgrade|expect)$/;

function passedOn(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !FOR_ONE_HOP.test(name)));
}

/** The reason goes in the status line as well, since that is all that most programs show of a refused tunnel. */
function refuse(socket: Duplex, error: unknown): void {
  const reason = messageOf(error).replace(/[^ -~]/g, ' ');
  const status = error instanceof Refusal ? 403 : 502;
  socket.end(
    `HTTP/1.1 ${status} ${reason}\r\nConnection: close\r\nContent-Type: text/plain\r\nContent-Length: ${reason.length + 1}\r\n\r\n${reason}\n`,
  );
}

/** `authorization`, when given, is what clients must present. */
export function createProxy(gate: Gate, indexes: Index[], authorization?: string): Server {
  const toIndexes = new Map(
    indexes
      .filter((index) => index.authorization)
      .map((index) => [aliasOf(indexes, index), indexForwarder(gate, index)]),
  );

  function admit(request: IncomingMessage): void {
    if (authorization && request.headers['proxy-authorization'] !== authorization) {
      throw new Refusal('forbidden', 'This proxy serves only the tasks of Damogran.');
    }
  }

  async function forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
    admit(request);
    // drivers/relay.sh looks only at the first request and answer of a connection.
    response.setHeader('connection', 'close');
    const url = new URL(request.url ?? '');
    const forwardToIndex = toIndexes.get(url.origin);
    if (forwardToIndex) return forwardToIndex(url, request, response);
    const onward = await gate.request(url, request.method ?? 'GET', passedOn(request.headers));
    const answering = responseTo(request.pipe(onward));
    if (request.socket.destroyed) onward.destroy();
    response.on('close', () => onward.destroy());
    const answer = await answering;
    response.writeHead(answer.statusCode ?? 502, answer.statusMessage, passedOn(answer.headers));
    await pipeline(answer, response);
  }

  async function tunnel(request: IncomingMessage, client: Duplex, head: Buffer): Promise<void> {
    admit(request);
    const target = targetOf(new URL(`https://${request.url}`));
    // Some clients tunnel even plain HTTP. What they send to an index's made-up name is for this proxy itself.
    const far = target.host.endsWith('.damogran.invalid') ? undefined : await gate.tunnel(target);
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client.unshift(head);
    if (far) await Promise.allSettled([pipeline(client, far), pipeline(far, client)]);
    else aliases.emit('connection', client);
  }

  const serve = (request: IncomingMessage, response: ServerResponse) =>
    forward(request, response).catch((error) =>
      response.headersSent ? response.destroy() : refuse(request.socket, error),
    );
  const aliases = createServer((request, response) => {
    request.headers['proxy-authorization'] = authorization;
    request.url = `http://${request.headers.host}${request.url}`;
    void serve(request, response);
  });

  return createServer({ requestTimeout: 0 }, serve).on('connect', (request, client, head) => {
    client.on('error', () => {});
    tunnel(request, client, head).catch((error) => refuse(client, error));
  });
}
