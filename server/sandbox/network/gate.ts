import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import {
  type ClientRequest,
  request as httpRequest,
  type OutgoingHttpHeaders,
  type RequestOptions,
} from 'node:http';
import { request as httpsRequest } from 'node:https';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import { connect as secure } from 'node:tls';
import { Refusal } from '@/lib/errors';
import type { SandboxSettings } from '../types';
import { bypasses, isPublic, nameOf, type Target, targetOf } from './addresses';
import { basicAuthorization, type Operator } from './operator';

/** The one way out, for tasks and imports alike. A blocked address throws a `Refusal`. */
export interface Gate {
  tunnel(target: Target): Promise<Socket>;
  request(
    url: URL,
    method: string,
    headers: OutgoingHttpHeaders,
    signal?: AbortSignal,
  ): Promise<ClientRequest>;
}

type Route = { proxy: URL } | { proxy?: undefined; addresses: LookupAddress[] };

const CONNECT_MS = 30_000;

function ownAddresses(): string[] {
  return Object.values(networkInterfaces()).flatMap((list) => list?.map(({ address }) => address) ?? []);
}

function toProxy(
  proxy: URL,
  { headers, ...options }: RequestOptions & { headers: OutgoingHttpHeaders },
): ClientRequest {
  const authorization = basicAuthorization(proxy);
  return (proxy.protocol === 'https:' ? httpsRequest : httpRequest)({
    ...targetOf(proxy),
    ...options,
    servername: isIP(targetOf(proxy).host) ? '' : proxy.hostname,
    agent: false,
    headers: { ...headers, ...(authorization && { 'proxy-authorization': authorization }) },
  });
}

async function open(target: Target, route: Route): Promise<Socket> {
  const signal = AbortSignal.timeout(CONNECT_MS);
  if (route.proxy) {
    const request = toProxy(route.proxy, {
      method: 'CONNECT',
      path: nameOf(target),
      headers: { host: nameOf(target) },
    }).end();
    const [response, socket, head] = await once(request, 'connect', { signal }).catch((error) => {
      request.on('error', () => {}).destroy();
      throw error;
    });
    socket.unshift(head);
    if (response.statusCode === 200) return socket;
    socket.destroy();
    throw new Error(`The server's proxy answered ${response.statusCode} for ${nameOf(target)}.`);
  }
  // The name is not looked up again, so it cannot be made to mean another address after the check.
  const checked: LookupFunction = (_host, _options, done) => done(null, route.addresses);
  const socket = connect({ ...target, lookup: checked, autoSelectFamily: true, noDelay: true });
  await once(socket, 'connect', { signal }).catch((error) => {
    socket.destroy();
    throw new Error(
      `${nameOf(target)} cannot be reached (${error.name === 'AbortError' ? 'no answer' : error.code}).`,
    );
  });
  return socket;
}

export function createGate(settings: SandboxSettings, operator: Operator): Gate {
  const indexes = settings.network === 'none' ? [] : operator.indexes.map(({ url }) => nameOf(targetOf(url)));
  const listed = new Set([...settings.networkAllow.map((entry) => entry.toLowerCase()), ...indexes]);

  async function routeTo(target: Target, protocol: 'http:' | 'https:'): Promise<Route> {
    const name = nameOf(target);
    const blocked = (why: string) =>
      new Refusal(
        'forbidden',
        `Damogran blocked ${name}: ${why}. To allow it, add ${name} to DAMOGRAN_NETWORK_ALLOW.`,
      );
    const free = settings.network === 'host' || listed.has(name);
    if (!free && settings.network === 'none') throw blocked('DAMOGRAN_NETWORK is none');

    const proxy = bypasses(operator.noProxy, target) ? undefined : operator.proxies[protocol];
    const found = await lookup(target.host, { all: true }).catch(() => []);
    // Behind a proxy, often only the proxy can look up public names.
    if (found.length === 0 && proxy && (free || target.host.includes('.'))) return { proxy };
    if (found.length === 0) throw new Error(`The name ${target.host} was not found.`);

    const own = ownAddresses();
    const addresses = found.filter(
      ({ address }) => free || listed.has(nameOf({ ...target, host: address })) || isPublic(address, own),
    );
    // A proxy picks an address by itself, so all of them must pass.
    if (addresses.length < (proxy ? found.length : 1)) throw blocked('it is not a public address');
    const local = addresses.every(({ address }) => own.includes(address));
    return proxy && !local ? { proxy } : { addresses };
  }

  return {
    tunnel: async (target) => open(target, await routeTo(target, 'https:')),

    async request(url, method, given, signal) {
      const target = targetOf(url);
      const isSecure = url.protocol === 'https:';
      const route = await routeTo(target, isSecure ? 'https:' : 'http:');
      const options = {
        method,
        signal,
        headers: { ...given, host: url.host },
        path: url.pathname + url.search,
      };
      if (route.proxy && !isSecure)
        return toProxy(route.proxy, { ...options, path: url.origin + options.path });
      const socket = await open(target, route);
      const servername = isIP(target.host) ? undefined : target.host;
      const connection = isSecure ? secure({ socket, host: target.host, servername }) : socket;
      return httpRequest({ ...options, createConnection: () => connection });
    },
  };
}
