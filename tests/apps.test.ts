import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { bySidebarOrder, labelOf } from '@/lib/documents/names';
import { listFences } from '@/lib/workpage/fences';
import { block } from './pages';
import { startTestServer, type TestPerson, type TestServer } from './server';

let server: TestServer;
let owner: TestPerson;
let projectId: string;
beforeAll(async () => {
  server = await startTestServer();
  owner = await server.addPerson();
});
beforeEach(async () => {
  projectId = await owner.trpc.projects.create.mutate({ name: 'Harbour' });
  owner = { ...owner, ...owner.in(projectId) };
  await owner.trpc.apps.create.mutate({ projectId, title: 'Tides', template: 'blank' });
});
afterAll(() => server.close());

const open = (path: string, id?: string) => owner.trpc.apps.open.query({ projectId, path, id });
const add = (title: string, folder = 'tides') =>
  owner.trpc.apps.addDocument.mutate({ projectId, folder, kind: 'page', title });
const move = (from: string, to: string) => owner.trpc.apps.move.mutate({ projectId, from, to });
async function order() {
  const documents = await owner.trpc.documents.list.query({ projectId });
  return documents
    .filter(({ kind }) => kind === 'page')
    .sort(bySidebarOrder)
    .map(labelOf);
}

test('every block of the example workbook runs', async () => {
  await owner.trpc.apps.create.mutate({ projectId, title: 'Tour', template: 'example' });
  const run = async (path: string) =>
    owner.runBlock(path, { block: listFences(await owner.read(path)).length, until: true });
  expect((await open('tour')).document).toMatchObject({ title: 'Welcome to Damogran' });

  const welcome = await run('tour/welcome.workpage.md');
  expect(welcome.blocks[1].tasks[0].log).toContain('The largest is 47');
  expect((await run('tour/sales-report.workpage.md')).success).toBe(true);
  const table = await owner.rest(
    'GET',
    `/projects/${projectId}/workspace/file?base=tour&uri=vance-workspace:/sales/revenue.csv`,
  );
  expect(await table.text()).toContain('Coffee,3780\r\nTea,1665');
});

test('only listed templates are read', async () => {
  await expect(owner.trpc.apps.create.mutate({ projectId, title: 'x', template: '../docs' })).rejects.toThrow(
    /Choose one of: analysis, blank, example/,
  );
});

test('each kind of new document is recognised as that kind, and a new compose document runs', async () => {
  for (const kind of ['page', 'compose', 'records', 'tree', 'chart'] as const) {
    const entry = await owner.trpc.apps.addDocument.mutate({
      projectId,
      folder: 'tides',
      kind,
      title: 'Q1: "Sales"',
    });
    expect(entry.kind).toBe(kind);
    expect(entry.path).toMatch(/^tides\/q1-sales/);
  }
  expect(
    await owner.json('POST', '/compose/run', { projectId, composePath: 'tides/q1-sales.compose.yaml' }),
  ).toMatchObject({ success: true });
});

test('an app opens on its landing page, or else on its first page', async () => {
  await add('Ebb');
  await add('Deep', 'tides/sea');
  await owner.trpc.apps.update.mutate({ projectId, folder: 'tides', landingPage: 'ebb.workpage.md' });
  expect((await open('tides')).document?.title).toBe('Ebb');
  expect((await open('tides/sea')).document?.title).toBe('Deep');
  await owner.trpc.documents.delete.mutate({ projectId, path: 'tides/ebb.workpage.md' });
  expect((await open('tides')).document?.title).toBe('Start');
  expect(await open('tides/ebb.workpage.md')).toMatchObject({
    document: null,
    missing: true,
    app: { title: 'Tides' },
  });
  expect(await open('')).toMatchObject({ document: null, missing: false, app: null });
});

test('an app with a broken _app.yaml opens, and the file is not overwritten', async () => {
  await owner.write('tides/_app.yaml', 'title: [unclosed\n');
  expect(await open('tides')).toMatchObject({
    app: { title: 'tides', problem: expect.stringMatching(/line 2/) },
    document: { title: 'Start' },
  });
  await expect(owner.trpc.apps.update.mutate({ projectId, folder: 'tides', title: 'New' })).rejects.toThrow(
    /Mend _app.yaml/,
  );
});

test('links and the landing page follow a move, and manifests do not', async () => {
  const job = block('bash', 'true', { export: [{ from: 'a', to: 'vance:start.workpage.md' }] });
  await owner.write(
    'tides/links.workpage.md',
    `[a](vance:start.workpage.md#top) [b](vance:restart.workpage.md)\n\n${job}\n`,
  );
  const { document } = await open('tides');
  await move('tides/start.workpage.md', 'tides/old days/start.workpage.md');
  await move('tides/old days', 'tides/the past');
  expect(await owner.read('tides/links.workpage.md')).toBe(
    `[a](vance:the%20past/start.workpage.md#top) [b](vance:restart.workpage.md)\n\n${job}\n`,
  );
  expect((await open('tides')).app?.landingPage).toBe('tides/the past/start.workpage.md');
  expect((await open('tides/start.workpage.md', document!.id)).document?.path).toBe(
    'tides/the past/start.workpage.md',
  );
});

test('pages keep the order that they are put in', async () => {
  const zebra = await add('Zebra');
  const apple = await add('Apple');
  await owner.write('tides/loose.workpage.md', 'No front matter\n');
  expect(await order()).toEqual(['Start', 'Zebra', 'Apple', 'loose']);
  await owner.trpc.apps.arrange.mutate({ id: apple.id, targetId: zebra.id, side: 'before' });
  expect(await order()).toEqual(['Start', 'Apple', 'Zebra', 'loose']);
  const loose = (await open('tides/loose.workpage.md')).document!;
  await owner.trpc.apps.arrange.mutate({ id: apple.id, targetId: loose.id, side: 'after' });
  expect(await order()).toEqual(['Start', 'Zebra', 'loose', 'Apple']);
  expect(await owner.read(loose.path)).toBe('---\nsortIndex: 3\n---\n\nNo front matter\n');
});

test('a numbered copy stands below its original', async () => {
  for (const name of ['plan-10', 'plan-2', 'plan']) await owner.write(`tides/${name}.workpage.md`, 'Text\n');
  expect(await order()).toEqual(['Start', 'plan', 'plan-2', 'plan-10']);
});

test('somebody given one app learns nothing of the rest', async () => {
  await owner.trpc.apps.create.mutate({ projectId, title: 'Payroll', template: 'blank' });
  const hidden = (await open('payroll')).document!;
  const guest = await server.addPerson();
  await owner.share(guest.email, 'viewer', 'tides');
  expect(await guest.trpc.apps.list.query()).toMatchObject([{ title: 'Tides', role: 'viewer' }]);
  expect(await guest.trpc.apps.open.query({ projectId, path: 'tides', id: hidden.id })).toMatchObject({
    project: null,
    document: { path: 'tides/start.workpage.md' },
  });
  await expect(guest.trpc.apps.open.query({ projectId, path: '' })).rejects.toThrow(/not shared/);
  const { documents } = await guest.trpc.apps.watch.query({ projectId, cursor: null });
  expect(documents?.map(({ path }) => path)).toEqual(['tides/_app.yaml', 'tides/start.workpage.md']);
});
