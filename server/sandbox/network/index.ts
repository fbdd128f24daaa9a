import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { limits } from '@/lib/limits';
import type { Sandbox, SandboxSettings } from '../types';
import { RELAY_PORT } from '../walls';
import { createEntrances, type Entrance } from './entrances';
import { guardedFetch } from './fetch';
import { createGate } from './gate';
import { indexVariables } from './indexes';
import { basicAuthorization, readOperator } from './operator';
import { createProxy } from './proxy';

export interface Network {
  openEntrance(): Promise<Entrance>;
  /** Certificates and the like, which tasks must be able to read. */
  files: string[];
  /** The variables that lead a task's programs out. `relayed` is for boxes with no network of their own. */
  environment(relayed: boolean): Promise<Record<string, string>>;
  fetch: Sandbox['fetch'];
  close(): void;
}

function proxyVariables(address: string): Record<string, string> {
  return {
    HTTP_PROXY: address,
    HTTPS_PROXY: address,
    http_proxy: address,
    https_proxy: address,
    NODE_USE_ENV_PROXY: '1',
  };
}

export async function startNetwork(settings: SandboxSettings, runtime: string): Promise<Network> {
  const operator = readOperator();
  const gate = createGate(settings, operator);
  const connections = new Set<Socket>();
  let loopback: Server | undefined;

  return {
    openEntrance: createEntrances(createProxy(gate, operator.indexes), runtime, limits.taskConnections),
    files: operator.files,
    fetch: guardedFetch(gate),

    async environment(relayed) {
      const variables = indexVariables(operator.indexes, operator.variables);
      if (relayed) return { ...variables, ...proxyVariables(`http://127.0.0.1:${RELAY_PORT}`) };
      // These tasks can connect to anything by themselves. They need a proxy only to use the operator's credentials.
      const needed =
        Object.values(operator.proxies).some(Boolean) ||
        operator.indexes.some((index) => index.authorization);
      if (!needed) return variables;
      const address = new URL(`http://task:${randomBytes(16).toString('hex')}@127.0.0.1`);
      loopback = createProxy(
        createGate({ ...settings, network: 'host' }, operator),
        operator.indexes,
        basicAuthorization(address),
      );
      loopback.maxConnections = limits.taskConnections;
      loopback.on('connection', (socket) =>
        connections.add(socket.on('close', () => connections.delete(socket))),
      );
      await once(loopback.listen(0, '127.0.0.1'), 'listening');
      address.port = String((loopback.address() as AddressInfo).port);
      return { ...variables, ...proxyVariables(address.href) };
    },

    close() {
      loopback?.close();
      for (const connection of connections) connection.destroy();
    },
  };
}
