import { randomBytes } from 'node:crypto';
import { expect, it, vi } from 'vitest';
import { exec, startRunner } from './kit';
import { serve } from './servers';

const bytes = randomBytes(3_000_000);
const requests: string[] = [];
const unlisted = await serve((request, response) =>
  response.end(String(requests.push(`unlisted ${request.url}`))),
);
const server = await serve((request, response) => {
  requests.push(request.url!);
  if (request.url === '/data') response.end(bytes);
  else if (request.url === '/moved') response.writeHead(302, { location: '/data' }).end();
  else if (request.url === '/away') response.writeHead(302, { location: unlisted.url }).end();
  else if (request.url === '/huge') response.writeHead(200, { 'content-length': 5e12 }).write('x');
  else if (request.url === '/cut')
    response.writeHead(200, { 'content-length': 100 }).write('x', () => response.destroy());
  else if (request.url === '/slow') response.write('x');
  else response.writeHead(404).end();
});
const { app } = await startRunner([server.address]);
const download = (path: string) => ({ import: [{ from: server.url + path, to: 'a' }] });

it('follows a redirect and keeps every byte', async () => {
  const { printed, documents } = app();
  await printed({ ...download('/moved'), export: [{ from: 'a', to: 'vance:a' }] });
  expect(documents.get('a')?.equals(bytes)).toBe(true);
});

it.each([
  ['/none', '404 Not Found'],
  ['/huge', 'at most'],
  ['/cut', 'The connection failed'],
  ['/away', 'DAMOGRAN_NETWORK_ALLOW'],
])('fails on %s and leaves the earlier file', async (path, words) => {
  const { run, printed } = app();
  await printed(exec('echo earlier > a'));
  expect((await run(download(path))).error).toContain(words);
  expect(await printed(exec('ls -A; cat a'))).toBe('a\nearlier');
  expect(requests.join()).not.toContain('unlisted');
});

it('can be stopped in the middle of a download', async () => {
  const stop = new AbortController();
  const running = app().run(download('/slow'), { signal: stop.signal });
  await vi.waitFor(() => expect(requests).toContain('/slow'), { timeout: 30_000 });
  stop.abort();
  expect((await running).status).toBe('cancelled');
});
