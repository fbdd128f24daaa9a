import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createEntrances, type Entrance } from './entrances';

test('when all connections are in use, the box with the most gives way', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'entrances-'));
  const open = createEntrances(
    createServer((_, response) => response.end()),
    folder,
    3,
  );
  const [greedy, modest] = [await open(), await open()];
  onTestFinished(() => {
    for (const entrance of [greedy, modest]) entrance.close();
    rmSync(folder, { recursive: true });
  });
  const isServed = (socket: Socket) =>
    new Promise((resolve) => {
      socket.once('data', () => resolve(true)).once('close', () => resolve(false));
      socket.write('GET / HTTP/1.1\r\nHost: proxy\r\n\r\n');
    });
  const enter = ({ socket }: Entrance) => connect(socket).on('error', () => {});

  const held = [enter(greedy), enter(greedy), enter(greedy)];
  for (const socket of held) expect(await isServed(socket)).toBe(true);
  expect(await isServed(enter(greedy))).toBe(false);

  const lost = once(held[2]!, 'close');
  expect(await isServed(enter(modest))).toBe(true);
  await lost;
  expect(await isServed(held[0]!)).toBe(true);
});
