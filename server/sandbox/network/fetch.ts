import { once } from 'node:events';
import type { ClientRequest, IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { Refusal } from '@/lib/errors';
import type { Sandbox } from '../types';
import type { Gate } from './gate';
import { basicAuthorization } from './operator';

const MOST_REDIRECTS = 10;

export async function responseTo(request: ClientRequest): Promise<IncomingMessage> {
  // A later failure also ends the response, whose reader reports it.
  request.on('error', () => {});
  return (await once(request, 'response'))[0];
}

function asResponse(message: IncomingMessage, url: URL): Response {
  const status = message.statusCode ?? 502;
  const headers = Object.entries(message.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  const hasBody = ![204, 205, 304].includes(status);
  if (!hasBody) message.destroy();
  const body = hasBody
    ? (Readable.toWeb(message, { strategy: { highWaterMark: 16 } }) as ReadableStream)
    : null;
  const response = new Response(body, { status, statusText: message.statusMessage, headers });
  return Object.defineProperty(response, 'url', { value: url.href });
}

export function guardedFetch(gate: Gate): Sandbox['fetch'] {
  return async (address, { signal, headers } = {}) => {
    if (!URL.canParse(address)) throw new Refusal('bad_input', `"${address}" is not a web address.`);
    let url = new URL(address);
    const { origin } = url;
    const authorization = basicAuthorization(url);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      if (!/^https?:$/.test(url.protocol))
        throw new Refusal('bad_input', `${url.protocol} addresses cannot be fetched.`);
      const own = url.origin === origin ? { ...(authorization && { authorization }), ...headers } : {};
      const all = { 'user-agent': 'Damogran', accept: '*/*', 'accept-encoding': 'identity', ...own };
      const message = await responseTo((await gate.request(url, 'GET', all, signal)).end());
      const { location } = message.headers;
      if (!location || ![301, 302, 303, 307, 308].includes(message.statusCode ?? 0))
        return asResponse(message, url);
      message.destroy();
      url = new URL(location, url);
    }
    throw new Refusal('bad_input', `${origin} redirects more than ${MOST_REDIRECTS} times.`);
  };
}
