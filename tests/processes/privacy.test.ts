import { once } from 'node:events';
import { chmodSync, mkdtempSync, readdirSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { API_ROOT } from '@/lib/documents/url';
import { limits } from '@/lib/limits';
import { openDatabase } from '@/server/db';
import { PASSWORD } from '../client';
import { manifest } from '../pages';
import { type Account, type ServerProcess, startServerProcess } from '../server-process';

let server: ServerProcess;
let me: Account;
beforeAll(async () => {
  const dataDir = mkdtempSync(join(tmpdir(), 'damogran-open-'));
  chmodSync(dataDir, 0o755);
  server = await startServerProcess({ DAMOGRAN_DATA: dataDir });
  me = await server.addPerson();
});
afterAll(() => server.close());

test('what the server puts into a folder that others may enter is closed to them', async () => {
  await me.runYaml(manifest('bash', 'echo 1 > n.txt', { task: { output: 'n.txt' } }));
  const filled = readdirSync(server.dataDir).filter((name) => statSync(join(server.dataDir, name)).size > 0);
  expect(filled).toEqual(
    expect.arrayContaining(['blobs', 'damogran.db', 'damogran.db-wal', 'instance.key', 'workspaces']),
  );
  expect(filled.filter((name) => statSync(join(server.dataDir, name)).mode & 0o077)).toEqual([]);
});

test('a request, an upload or a socket message past its limit is refused, and the server goes on', async () => {
  await expect(me.runYaml('#'.repeat(limits.requestBytes))).rejects.toThrow(/^413.*16 MB/);
  const text = '#'.repeat(limits.requestBytes);
  await expect(
    me.trpc.apps.addDocument.mutate({ projectId: me.projectId, folder: '', kind: 'page', title: text }),
  ).rejects.toMatchObject({
    data: { httpStatus: 413 },
  });
  const headers = { ...me.headers, 'content-length': limits.uploadBytes + 1 };
  const upload = request(server.url + API_ROOT + me.documentRoute('a.bin'), { method: 'PUT', headers });
  upload.on('error', () => {}).flushHeaders();
  expect((await once(upload, 'response'))[0].statusCode).toBe(413);
  upload.destroy();
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/collab`, { headers: me.headers });
  await once(socket, 'open');
  socket.on('error', () => {}).send(Buffer.alloc(limits.socketMessageBytes + 1));
  expect((await once(socket, 'close'))[0]).toBe(1009);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
});

test('a failure is logged as JSON, without the token, password or secret of its request', async () => {
  const db = await openDatabase({ dataDir: server.dataDir });
  for (const table of ['Secret', 'Session']) await db.$executeRawUnsafe(`DROP TABLE "${table}"`);
  await db.$disconnect();
  const secret = { projectId: me.projectId, name: 'key', value: 'never-in-a-log' };
  await expect(me.trpc.secrets.set.mutate(secret)).rejects.toThrow('Its log says why');
  const signIn = await fetch(`${server.url}/api/auth/sign-in/email`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', origin: server.url },
    body: JSON.stringify({ email: me.email, password: PASSWORD }),
  });
  expect(signIn.status).toBe(500);

  await expect
    .poll(() =>
      server
        .logged()
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).msg),
    )
    .toEqual(['procedure failed', 'request failed']);
  for (const hidden of [me.token, PASSWORD, secret.value]) expect(server.logged()).not.toContain(hidden);
});
