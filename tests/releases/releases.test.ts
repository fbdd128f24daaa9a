import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { clientFor, PASSWORD } from '../client';
import { startTestServer } from '../server';

// N.tar.gz is a data folder as format N wrote it, and N.json what is in it. Neither is ever made again.
const formats = readdirSync(import.meta.dirname).flatMap((name) => /^(\d+)\.json$/.exec(name)?.[1] ?? []);
const path = 'tides/log.workpage.md';

test.each(formats)('a data folder of format %s opens whole', async (format) => {
  const { projectId, email, token, readerToken, runId, link, text } = JSON.parse(
    readFileSync(join(import.meta.dirname, `${format}.json`), 'utf8'),
  );
  const dataDir = mkdtempSync(join(tmpdir(), 'damogran-release-'));
  execFileSync('tar', ['-xzf', join(import.meta.dirname, `${format}.tar.gz`), '-C', dataDir]);
  const server = await startTestServer({ DAMOGRAN_DATA: dataDir });
  onTestFinished(server.close);
  const [me, reader] = [token, readerToken].map((bearer) =>
    clientFor(server.url, projectId, { authorization: `Bearer ${bearer}` }),
  );

  expect(await reader!.read(path)).toBe(text);
  expect(await reader!.read('tides/dot.png')).toBe(Buffer.from([137, 80, 78, 71, 0]).toString());
  expect((await fetch(server.url + link, { redirect: 'manual' })).status).toBe(302);
  const signIn = await fetch(`${server.url}/api/auth/sign-in/email`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', origin: server.url },
    body: JSON.stringify({ email, password: PASSWORD }),
  });
  expect(signIn.status).toBe(200);

  const { trpc } = me!;
  const documentId = (await trpc.documents.open.query({ projectId, path })).id;
  const first = (await trpc.revisions.list.query({ documentId })).at(-1)!;
  expect((await trpc.revisions.get.query({ documentId, id: first.id })).text).toBe('First version\n');
  expect(await trpc.trash.list.query({ projectId })).toMatchObject([{ path: 'tides/gone.txt' }]);
  expect(await server.services.db.schedule.findMany()).toMatchObject([
    { documentId, cron: '0 0 29 2 *', timeZone: 'Europe/Lisbon' },
  ]);

  const [shown] = Object.values((await trpc.runs.watch.query({ documentId, cursor: null })).blocks);
  expect(shown!.run).toMatchObject({ id: runId, tasks: [{ log: '1 x 12\n' }] });
  const { hash } = shown!.run!.tasks[0]!.outputs[0]!.blob!;
  expect(await (await me!.rest('GET', `/compose/run/${runId}/outputs/${hash}/runs.txt`)).text()).toBe('x');
  // State, workspace and secret.
  expect((await me!.runBlock(path)).tasks[0].log).toBe('2 xx 12\n');
});
