import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { block, page } from './pages';
import { startTestServer, type TestPerson, type TestServer } from './server';

let server: TestServer;
let owner: TestPerson;
let editor: TestPerson;
beforeAll(async () => {
  server = await startTestServer();
  [owner, editor] = [await server.addPerson('Owner'), await server.addPerson('Editor')];
  await owner.write('app/_app.yaml', '$meta: { kind: application, app: workbook }\n');
  await owner.write('outside.txt', 'private');
  await owner.share(editor.email, 'editor', 'app');
});
afterEach(async () => void (await server.services.db.schedule.deleteMany()));
afterAll(() => server.close());

const yearly = { cron: '0 0 29 2 *', timeZone: 'Europe/Berlin' };
const slowly = { timeout: 20_000 };

async function writePage(name: string, ...parts: string[]) {
  const path = `app/${name}.workpage.md`;
  await owner.write(path, page(...parts));
  return {
    path,
    documentId: (await owner.trpc.documents.open.query({ projectId: owner.projectId, path })).id,
  };
}
const scheduleOf = async (documentId: string) =>
  (await owner.trpc.schedules.get.query({ documentId })).schedule;
const runsOf = (documentId: string) => server.services.db.run.findMany({ where: { documentId } });

async function nextTimeComes(documentId: string) {
  await server.services.clock.look(new Date((await scheduleOf(documentId))?.nextAt ?? '2100'));
}
async function runsToItsEnd(documentId: string) {
  await nextTimeComes(documentId);
  await expect.poll(async () => (await scheduleOf(documentId))?.lastStatus, slowly).not.toBe('running');
  return scheduleOf(documentId);
}

test('runs as its setter with its own values, and a failure stays on the home page until dismissed', async () => {
  const script = 'test -e seen || { touch seen; exit $PARAM_CODE; }';
  const { documentId } = await writePage('report', '---\nparams: { code: 0 }\n---', block('bash', script));
  await editor.trpc.schedules.set.mutate({ documentId, ...yearly, params: { code: 7 } });
  expect((await runsToItsEnd(documentId))?.lastStatus).toBe('failure');
  expect(await runsOf(documentId)).toMatchObject([{ userId: editor.userId, params: '{"code":7}' }]);
  expect((await runsToItsEnd(documentId))?.lastStatus).toBe('success');
  expect(await owner.trpc.schedules.alerts.query()).toMatchObject([
    { label: 'report', message: expect.stringMatching(/^Block 1: .*7/), succeededSince: true },
  ]);
  const viewer = await server.addPerson('Viewer');
  await owner.share(viewer.email, 'viewer', 'app');
  expect(await viewer.trpc.schedules.alerts.query()).toEqual([]);
  await editor.trpc.schedules.dismiss.mutate({ documentId });
  expect(await owner.trpc.schedules.alerts.query()).toEqual([]);
});

test('never overlaps itself, reports a run that a restart cut short, and makes up for a missed time', async () => {
  const { documentId } = await writePage(
    'slow',
    block('bash', 'test -e began || { touch began; echo go; sleep 600; }'),
  );
  await owner.trpc.schedules.set.mutate({ documentId, ...yearly });
  await nextTimeComes(documentId);
  await expect.poll(() => runsOf(documentId), slowly).toHaveLength(1);
  const runId = (await runsOf(documentId))[0]?.id ?? '';
  await expect.poll(async () => (await owner.getRun(runId)).tail, slowly).toEqual(['go']);
  await nextTimeComes(documentId);
  await server.restart();
  expect(await runsOf(documentId)).toMatchObject([{ status: 'interrupted' }]);
  expect((await scheduleOf(documentId))?.alert).toContain('server stopped');

  await server.services.db.schedule.update({
    where: { documentId },
    data: { nextAt: new Date('2000-02-29') },
  });
  await server.restart();
  await expect.poll(async () => (await scheduleOf(documentId))?.lastStatus, slowly).toBe('success');
  expect(await runsOf(documentId)).toHaveLength(2);
});

test("pauses when somebody else's code would reach beyond the app, until that is confirmed", async () => {
  const { path, documentId } = await writePage('reach', block('bash', 'true'));
  await owner.trpc.schedules.set.mutate({ documentId, ...yearly });
  const reads = (to: string) => block('bash', 'true', { import: [{ from: 'vance:/outside.txt', to }] });
  await editor.in(owner.projectId).write(path, page(reads('a'), block('bash', 'false'), reads('b')));
  expect(await runsToItsEnd(documentId)).toMatchObject({
    nextAt: null,
    halted: expect.stringMatching(/^Editor edited this document, .* It reads outside\.txt\.$/),
  });
  expect(await runsOf(documentId)).toEqual([]);

  const { needsConfirmation } = await owner.trpc.schedules.set.mutate({ documentId, ...yearly });
  expect(needsConfirmation?.changedBy).toEqual(['Editor']);
  await owner.trpc.schedules.set.mutate({ documentId, ...yearly, confirm: needsConfirmation?.token });
  // The last block is never reached, and its confirmation holds all the same.
  for (const _ of [1, 2])
    expect(await runsToItsEnd(documentId)).toMatchObject({ halted: null, lastStatus: 'failure' });
});

test('does not run while paused or in the trash, and pauses when its setter loses the right', async () => {
  const { path, documentId } = await writePage('rights', block('bash', 'true'));
  await editor.trpc.schedules.set.mutate({ documentId, ...yearly });
  await owner.trpc.schedules.pause.mutate({ documentId });
  await runsToItsEnd(documentId);

  await editor.trpc.schedules.set.mutate({ documentId, ...yearly });
  const id = await owner.trpc.documents.delete.mutate({ projectId: owner.projectId, path });
  await server.services.clock.look(new Date('2100'));
  await owner.trpc.trash.restore.mutate({ id });

  await owner.share(editor.email, 'viewer', 'app');
  expect((await runsToItsEnd(documentId))?.halted).toContain('may no longer edit');
  expect(await owner.trpc.schedules.alerts.query()).toMatchObject([{ paused: true }]);
  expect(await runsOf(documentId)).toEqual([]);
});
