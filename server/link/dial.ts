import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { messageOf, Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { createLink, type Link } from '.';

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 4000;

export function serverUrl(address: string): URL {
  const url = /^https?:\/\//i.test(address) ? URL.parse(address) : null;
  if (url) return url;
  throw new Refusal(
    'bad_input',
    `"${address}" is not the address of a server, such as https://damogran.example.com.`,
  );
}

/** Opens a link, and keeps it only if `introduce` succeeds. */
export async function dial<Peer>(
  { url, token }: { url: URL; token: string },
  methods: object,
  introduce: (link: Link<Peer>) => Promise<void>,
): Promise<Link<Peer>> {
  const socket = new WebSocket(url, {
    headers: { authorization: `Bearer ${token}` },
    handshakeTimeout: limits.linkSilenceSeconds * 1000,
    maxPayload: limits.socketMessageBytes,
  });
  await new Promise((resolve, reject) => {
    socket.on('open', resolve).on('error', (error) => {
      reject(new Error(`Cannot reach ${url.origin}: ${error.message || error.name}.`));
    });
    socket.on('unexpected-response', (_, { statusCode }) => {
      reject(
        statusCode === 401
          ? new Refusal('unauthenticated', `${url.origin} does not accept the token.`)
          : new Error(`${url.origin} answered with status ${statusCode}, and opened no WebSocket.`),
      );
      socket.terminate();
    });
  });
  const link = createLink<Peer>(socket, methods, 'The connection to the server was lost.');
  try {
    await introduce(link);
    return link;
  } catch (error) {
    link.close();
    throw error;
  }
}

export interface Staying<Peer> {
  join(): Promise<Link<Peer>>;
  say(line: string): void;
  stop: AbortSignal;
}

/** Connects again and again until it is stopped. It gives up at a refusal, except a `conflict`, which may pass. */
export async function stayConnected<Peer>({ join, say, stop }: Staying<Peer>): Promise<void> {
  let pause = FIRST_PAUSE_MS;
  let lastTrouble = '';
  while (!stop.aborted) {
    try {
      const link = await join();
      [pause, lastTrouble] = [FIRST_PAUSE_MS, ''];
      if (!link.closed.aborted) await once(link.closed, 'abort', { signal: stop }).finally(link.close);
      link.closed.throwIfAborted();
    } catch (error) {
      if (stop.aborted) return;
      if (error instanceof Refusal && error.code !== 'conflict') throw error;
      if (messageOf(error) !== lastTrouble) say(`${messageOf(error)} Trying again…`);
      lastTrouble = messageOf(error);
    }
    await sleep(pause, null, { signal: stop }).catch(() => {});
    pause = Math.min(pause * 2, LONGEST_PAUSE_MS);
  }
}
