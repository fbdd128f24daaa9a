import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmod } from 'node:fs/promises';
import type { Server } from 'node:http';
import type { AddressInfo, ListenOptions, Socket } from 'node:net';
import { join } from 'node:path';
import { limits } from '@/lib/limits';
import type { Sandbox, SandboxSettings } from '../types';
import { RELAY_PORT } from '../walls';
import { guardedFetch } from './fetch';
import { createGate } from './gate';
import { indexVariables } from './indexes';
import { basicAuthorization, readOperator } from './operator';
import { createProxy } from './proxy';

export interface Network {
  /** The proxy's Unix socket, to be mounted in boxes. */
  socket: string;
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
  const servers: Server[] = [];
  const connections = new Set<Socket>();

  async function listen(server: Server, options: ListenOptions): Promise<Server> {
    servers.push(server);
    server.maxConnections = limits.taskConnections;
    server.on('connection', (socket) =>
      connections.add(socket.on('close', () => connections.delete(socket))),
    );
    await once(server.listen(options), 'listening');
    return server;
  }

  const socket = join(runtime, 'proxy.sock');
  await listen(createProxy(gate, operator.indexes), { path: socket });
  // Tasks may be another user. The folder around it keeps everybody else out.
  await chmod(socket, 0o666);

  return {
    socket,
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
      const proxy = createProxy(
        createGate({ ...settings, network: 'host' }, operator),
        operator.indexes,
        basicAuthorization(address),
      );
      address.port = String(
        ((await listen(proxy, { host: '127.0.0.1', port: 0 })).address() as AddressInfo).port,
      );
      return { ...variables, ...proxyVariables(address.href) };
    },

    close() {
      for (const server of servers) server.close();
      for (const connection of connections) connection.destroy();
    },
  };
}
