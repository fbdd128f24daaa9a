import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { createLink, Disconnected } from '.';

afterEach(() => void vi.useRealTimers());

async function linkTo<Methods extends object>(methods: Methods) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const socket = new WebSocket(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const [[farSocket]] = await Promise.all([once(server, 'connection'), once(socket, 'open')]);
  server.close();
  createLink(farSocket, methods, 'Lost.');
  return { ...createLink<Methods>(socket, {}, 'Lost.'), socket };
}

test('data, missing values and refusals arrive as they were', async () => {
  const { peer, close } = await linkTo({
    second: async (_: unknown, value?: unknown) => value,
    refuse: () => Promise.reject(new Refusal('not_found', 'No such thing.')),
  });
  const value = { z: [1.5, null, 'é'], a: { when: new Date(5) } };
  expect(JSON.stringify(await peer.second(undefined, value))).toBe(JSON.stringify(value));
  expect(await peer.second(1)).toBeUndefined();
  await expect(peer.refuse()).rejects.toEqual(new Refusal('not_found', 'No such thing.'));
  await expect(peer.second(new Uint8Array(limits.socketMessageBytes))).rejects.toThrow('At most 32 MB');
  expect(await peer.second(1, 2)).toBe(2);
  close();
});

test('a stream keeps its bytes, there and back', async () => {
  const { peer, close } = await linkTo({
    echo: async (input: Readable) => Readable.from([await buffer(input)]),
  });
  const sizes = fc.array(fc.oneof(fc.nat(3), fc.nat(600_000)), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(sizes, async (list) => {
      const chunks = list.map((size, index) => Buffer.alloc(size, `${index}abcdef`));
      return (await buffer(await peer.echo(Readable.from(chunks)))).equals(Buffer.concat(chunks));
    }),
    { seed: 1, numRuns: 20 },
  );
  close();
});

test('a stream is read only a little ahead, and is closed when its reader leaves', async () => {
  let made = 0;
  const endless = new Readable({ read: () => endless.push(Buffer.alloc(100_000, ++made)) });
  const { peer, close } = await linkTo({ open: async () => endless, wait: async () => {} });
  const stream = await peer.open();
  await once(stream, 'readable');
  for (let trips = 0; trips < 20; trips++) await peer.wait();
  expect(made).toBeLessThan(20);
  stream.destroy();
  await vi.waitFor(() => expect(endless.destroyed).toBe(true));
  close();
});

test('callbacks and signals work for as long as their call', async () => {
  let kept = (): unknown => {};
  const { peer, close } = await linkTo({
    async work({ signal, tell }: { signal: AbortSignal; tell(): void }) {
      kept = tell;
      tell();
      await once(signal, 'abort');
      return 'stopped';
    },
  });
  const stop = new AbortController();
  expect(await peer.work({ signal: stop.signal, tell: () => stop.abort() })).toBe('stopped');
  await expect(kept()).rejects.toThrow('not on offer');
  close();
});

test.each(['silence', 'nonsense'])('after %s, calls fail and their work is stopped', async (trouble) => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const seen: AbortSignal[] = [];
  const link = await linkTo({
    hang: (signal: AbortSignal) => new Promise(() => seen.push(signal)),
    wait: async () => {},
  });
  const hanging = link.peer.hang(new AbortController().signal);
  await link.peer.wait();
  if (trouble === 'silence') vi.advanceTimersByTime(limits.linkSilenceSeconds * 1000);
  else link.socket.send('?');
  await expect(hanging).rejects.toBeInstanceOf(Disconnected);
  await vi.waitFor(() => expect(seen[0]?.aborted).toBe(true));
});
