import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';

/** A name that somebody else can point at this machine must not get our pages under their origin. */
function isOurHost(host: string, url: string): boolean {
  const name = URL.parse(`http://${host}`)?.hostname ?? '';
  const ours = ['localhost', hostname().toLowerCase(), new URL(url).hostname];
  return isIP(name.replace(/^\[|\]$/g, '')) !== 0 || ours.includes(name);
}

/** Why a request is turned away before anybody asks who sent it, if it is. */
export function objectionTo(
  { method, headers }: Pick<IncomingMessage, 'method' | 'headers'>,
  url: string,
): string | null {
  const { host = '', origin, upgrade, authorization = '' } = headers;
  // A browser never adds a bearer token by itself, so another site cannot borrow one.
  if (/^Bearer\s/i.test(authorization)) return null;
  if (!isOurHost(host, url))
    return `This server does not answer to the name ${host}. Set DAMOGRAN_URL to its address.`;
  const onlyReads = (method === 'GET' || method === 'HEAD') && !upgrade;
  if (onlyReads || origin === undefined || origin === url || URL.parse(origin)?.host === host) return null;
  return `This request came from ${origin}. If that is this server's address, set DAMOGRAN_URL to it.`;
}
