import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { Refusal } from '@/lib/errors';
import { responseTo } from './fetch';
import type { Gate } from './gate';
import type { Index } from './operator';

/** A task reaches an index that needs credentials under a made-up name, and the proxy adds them on the way. */
export function aliasOf(indexes: Index[], index: Index): string {
  return `http://index-${indexes.indexOf(index)}.damogran.invalid`;
}

export function indexVariables(indexes: Index[], given: Record<string, string>): Record<string, string> {
  const variables = { ...given };
  const add = (name: string, value: string) => {
    variables[name] = variables[name] ? `${variables[name]} ${value}` : value;
  };
  for (const index of indexes) {
    const url = index.authorization ? new URL(index.url.pathname, aliasOf(indexes, index)) : index.url;
    add(index.variable, url.href);
    if (index.authorization && index.variable.startsWith('PIP_')) add('PIP_TRUSTED_HOST', url.host);
  }
  return variables;
}

const PACKAGE_LINK = /"([^"\s<>]{1,2000}\.(?:whl|gz|tgz|zip|bz2))[#?"]/g;
const REMEMBERED_LINKS = 200_000;

/** The credentials may open much else on that host, so they go only to the index itself and to what it links to. */
export function indexForwarder(gate: Gate, index: Index) {
  const base = index.url.pathname.replace(/\/?$/, '/');
  const linked = new Set<string>();

  function remember(link: string, from: URL): void {
    if (linked.size > REMEMBERED_LINKS) linked.clear();
    const url = link.startsWith(index.url.origin + base) ? null : URL.parse(link, from.href);
    if (url?.origin === index.url.origin) linked.add(url.pathname);
  }

  return async (url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const path = url.pathname;
    const isIndex = `${path}/`.startsWith(base) && !/(\.|%2e){2}/i.test(path);
    const reads = request.method === 'GET' || request.method === 'HEAD';
    if (!reads || !(isIndex || linked.has(path.replace(/\.metadata$/, '')))) {
      throw new Refusal('forbidden', 'Tasks may only read the package index.');
    }
    const real = Object.assign(new URL(index.url), { pathname: path, search: url.search });
    const sent = { accept: request.headers.accept ?? '*/*', authorization: index.authorization };
    const answer = await responseTo((await gate.request(real, request.method ?? 'GET', sent)).end());
    const rename = (value: string) => value.replaceAll(`${index.url.origin}/`, `${url.origin}/`);
    const { location, 'content-type': type = 'application/octet-stream' } = answer.headers;
    if (location) remember(location, real);
    response.writeHead(answer.statusCode ?? 502, {
      'content-type': type,
      ...(location && { location: rename(location) }),
    });
    if (!/html|json/.test(type)) return pipeline(answer, response);
    const page = await text(answer);
    // An error page may repeat whatever path the task asked for.
    if (answer.statusCode === 200)
      for (const [, link = ''] of page.matchAll(PACKAGE_LINK)) remember(link, real);
    response.end(rename(page));
  };
}
