import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { listFences } from '@/lib/workpage/fences';
import { sweepBlobs } from '@/server/retention/blobs';
import { pruneConversations } from '@/server/retention/conversations';
import { pruneRevisions } from '@/server/retention/revisions';
import { pruneRuns } from '@/server/retention/runs';
import type { Client } from './client';
import { block, page } from './pages';
import { startTestServer, type TestPerson, type TestServer } from './server';

let server: TestServer;
let person: TestPerson;
let me: Client;
beforeAll(async () => {
  server = await startTestServer();
  person = await server.addPerson('analyst');
});
beforeEach(async () => {
  me = person.in(await person.trpc.projects.create.mutate({ name: 'Analysis' }));
  await me.write('app/_app.yaml', '');
});
afterAll(() => server.close());

const PAGE = 'app/p.workpage.md';
const VARIABLES = '---\nvariables: true\n---';
const DAY = 86_400_000;

async function writePage(...parts: string[]) {
  await me.write(PAGE, page(...parts));
  const documentId = (await me.trpc.documents.open.query({ projectId: me.projectId, path: PAGE })).id;
  const ids = (await server.services.collab.blocks(documentId)).map(({ id }) => id);
  async function reasons() {
    const { blocks } = await me.trpc.runs.watch.query({ documentId, cursor: null });
    return Object.values(blocks).map(({ outOfDate }) => outOfDate ?? '');
  }
  return { documentId, ids, reasons };
}
const edit = async (from: string, to: string) => me.write(PAGE, (await me.read(PAGE)).replace(from, to));
const logOf = async (block: number) => (await me.runBlock(PAGE, { block })).tasks[0].log;

describe('variables', () => {
  test('last from block to block, and Run All Until starts without them', async () => {
    const count = block('python', 'n = globals().get("n", 0) + 1');
    const { documentId, ids } = await writePage(VARIABLES, count, block('python', 'n'));
    for (const _ of [1, 2]) await logOf(1);
    expect(await logOf(2)).toBe('2\n');
    const together = await Promise.all([1, 2].map(() => me.runBlock(PAGE, { until: true })));
    expect(together.map(({ blocks }) => blocks[1].tasks[0].log)).toEqual(['1\n', '1\n']);

    const [namespace] = await me.trpc.variables.list.query({ documentId });
    expect(namespace?.variables).toEqual([{ name: 'n', type: 'int', summary: '1' }]);
    const question = { documentId, blockId: ids[1] as string, code: 'n.bit_l', offset: 7 };
    expect(await me.trpc.variables.complete.mutate(question)).toEqual([
      { label: 'bit_length', kind: 'function' },
    ]);
    expect(await me.trpc.variables.gone.query({ documentId })).toBeNull();
    await me.trpc.variables.restart.mutate({ documentId });
    expect(await me.trpc.variables.gone.query({ documentId })).toContain('not in memory');
    expect(await logOf(2)).toContain('NameError');
  });
});

test('what a block displayed before it failed is listed, and can be fetched', async () => {
  await writePage(block('python', 'class A:\n  def _repr_markdown_(s): return "*hi*"\ndisplay(A())\n1 / 0'));
  const [output] = (await me.runBlock(PAGE)).tasks[0].outputs;
  expect(listFences(await me.read(PAGE))[0]?.managed).toEqual({
    output: [{ path: output.path, uri: output.uri, kind: 'markdown' }],
  });
  const file = await me.rest('GET', `/projects/${me.projectId}/workspace/file?base=app&uri=${output.uri}`);
  expect(await file.text()).toBe('*hi*');
});

test('a result shows while its block runs on, and Stop keeps it and the variables', async () => {
  const code =
    'import time\nclass A:\n  def _repr_html_(s): return "hi"\nn = 7\ndisplay(A())\nprint("on")\ntime.sleep(600)';
  await writePage(VARIABLES, block('python', code), block('python', 'n'));
  const { runId } = await me.runBlock(PAGE, { block: 1, waitSeconds: 0 });
  const view = async () => (await me.trpc.history.get.query({ runId })).run;
  await expect
    .poll(view, { timeout: 20_000 })
    .toMatchObject({ tail: 'on\n', displayed: [{ linesAfter: 1 }] });
  const hash = (await view()).displayed?.[0]?.blob?.hash;
  expect(await (await me.rest('GET', `/compose/run/${runId}/outputs/${hash}/a.html`)).text()).toBe('hi');
  await me.cancel(runId);
  expect(await logOf(2)).toBe('7\n');
  await expect.poll(view).toMatchObject({ status: 'cancelled', tasks: [{ outputs: [{ blob: { hash } }] }] });
});

test('a result says why it is out of date', async () => {
  await me.write('app/in.txt', 'one');
  const first = block('bash', 'echo first', { import: [{ from: 'vance:in.txt', to: 'in.txt' }] });
  const elsewhere = block('bash', 'echo apart', { workspace: { name: 'other' } });
  const { reasons } = await writePage(first, elsewhere, block('bash', 'echo last'));
  const expectReasons = async (...expected: RegExp[]) => {
    expect(await reasons()).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
    await me.runBlock(PAGE, { until: true });
    expect((await reasons()).join('')).toBe('');
  };
  await expectReasons();
  await logOf(1);
  await expectReasons(/^$/, /^$/, /ran again/);
  await me.write('app/in.txt', 'two');
  await expectReasons(/in\.txt changed/, /^$/, /earlier block is out of date/);
  await edit('echo first', 'echo first!');
  await expectReasons(/was edited/, /^$/, /earlier block changed/);
  await writePage(elsewhere, block('bash', 'echo last'));
  await expectReasons(/^$/, /deleted or moved/);
});

describe('history', () => {
  test('is paged by block and by app, and a runner sees only their own', async () => {
    const { documentId, ids } = await writePage(block('bash', 'echo one'), block('bash', 'echo two'));
    const { runId } = await me.runBlock(PAGE, { block: 1 });
    const { seq: _, ...row } = await server.services.db.run.findUniqueOrThrow({ where: { id: runId } });
    await server.services.db.run.createMany({
      data: Array.from({ length: 60 }, (_, n) => ({ ...row, id: `${runId}${n}` })),
    });
    await server.services.db.run.create({
      data: { ...row, id: `${runId}child`, blockId: null, parentId: runId },
    });
    const runner = await server.addPerson('runner');
    await me.share(runner.email, 'runner', 'app');
    await runner.in(me.projectId).runBlock(PAGE, { block: 2 });

    const newest = await me.trpc.history.list.query({ documentId, blockId: ids[0] });
    const oldest = await me.trpc.history.list.query({ documentId, blockId: ids[0], cursor: newest.next });
    expect([newest.entries.length, oldest.entries.length, oldest.next]).toEqual([50, 12, null]);
    expect(oldest.entries.at(-1)).toMatchObject({ parentId: runId });
    expect((await me.trpc.history.list.query({ documentId })).entries[0]).toMatchObject({
      label: 'echo two',
      startedBy: 'runner',
    });
    expect((await runner.trpc.history.list.query({ documentId })).entries).toHaveLength(1);
    expect((await me.trpc.history.get.query({ runId })).manifest).toContain('echo one');
  });

  test('drops old runs, revisions and their files, but nothing that a page shows', async () => {
    const { db, blobs } = server.services;
    const writes = (name: string) => block('bash', `date +%N%s > ${name}`, { task: { output: name } });
    const { documentId, ids } = await writePage(writes('a'), writes('b'), writes('c'));
    const hashes: string[] = [];
    for (const number of [1, 1, 2, 3]) {
      const { runId } = await me.runBlock(PAGE, { block: number });
      hashes.push((await me.trpc.history.get.query({ runId })).run.tasks[0]?.outputs[0]?.blob?.hash ?? '');
    }
    await me.trpc.runs.clear.mutate({ documentId, blockId: ids[2] });
    const editor = await server.addPerson('editor');
    await me.share(editor.email, 'editor', 'app');
    for (const [index, writer] of [editor.in(me.projectId), me, me].entries()) {
      await writer.write('app/data.bin', new Uint8Array([0, index]));
    }
    const stored = { document: { projectId: me.projectId, path: 'app/data.bin' } };
    hashes.push(
      ...(await db.revision.findMany({ where: stored, orderBy: { id: 'asc' } })).map(({ hash }) => hash),
    );
    async function sweptAfter(days: number) {
      await pruneRuns(server.services, Date.now() + days * DAY);
      await sweepBlobs(db, blobs, server.dataDir, Date.now() + days * DAY);
      return hashes.map((hash) => Number(existsSync(blobs.pathOf(hash)))).join('');
    }

    expect(await sweptAfter(80)).toBe('1111111');
    expect(statSync(join(server.dataDir, 'unnamed-blobs.json')).mode & 0o077).toBe(0);
    await pruneRevisions(db, 0, { count: 2, bytes: 0, least: 2 });
    expect(await sweptAfter(100)).toBe('1111111');
    expect(await sweptAfter(102)).toBe('0110011');
    expect(await db.run.count({ where: { documentId } })).toBe(2);
    const oldest = await db.revision.findFirst({ where: stored, orderBy: { id: 'asc' } });
    expect(oldest?.authorIds).toContain(editor.userId);
  });
});

test('a conversation is kept while it can go on or a kept run pins it, and then only its end', async () => {
  const { db, conversations } = server.services;
  await writePage(block('bash', ':'));
  const { runId } = await me.runBlock(PAGE);
  const address = (key: string) => ({ projectId: me.projectId, ownerId: person.userId, key });
  async function converse(key: string, ...pins: (string | null)[]) {
    const id = await conversations.open(address(key));
    for (const [index, pin] of pins.entries())
      await conversations.append(id, { role: 'assistant', text: `${key} ${index}`, calls: [] }, pin);
    return id;
  }
  await converse('session long', runId, 'pruned', null, null, null);
  await converse('once pinned', null, runId);
  await converse('once pruned', null, 'pruned');
  await converse('once opened');
  await converse('closed', null);
  await conversations.close(address('closed'));
  const busy = await conversations.begin(await converse('once busy', null));

  await pruneConversations(server.services, 2);
  conversations.end(busy.id);
  const where = { projectId: me.projectId };
  const messages = await db.message.findMany({ where: { conversation: where }, orderBy: { seq: 'asc' } });
  expect(messages.map(({ body }) => JSON.parse(body).text)).toEqual([
    ...['session long 0', 'session long 3', 'session long 4'],
    ...['once pinned 0', 'once pinned 1', 'once busy 0'],
  ]);
  expect(await db.conversation.count({ where })).toBe(4);
});

test('a workspace is browsed, filled, saved from and cleared', async () => {
  const { documentId } = await writePage(
    block('bash', 'mkdir sub; cat in.txt in.txt > sub/out.txt; ln -s /etc link'),
  );
  const key = { documentId, workspace: 'work' };
  const route = `/projects/${me.projectId}/workspace/file?base=app&uri=vance-workspace:/work/in.txt`;
  const list = (path: string, search?: string) =>
    me.trpc.workspaces.list.query({ ...key, path, search, offset: 0, limit: 2 });
  expect(await me.trpc.workspaces.names.query({ documentId })).toEqual(['work']);
  expect((await list('')).total).toBe(0);
  const statuses = [];
  for (const url of [route, route, `${route}&replace`])
    statuses.push((await me.rest('PUT', url, 'abc')).status);
  expect(statuses).toEqual([204, 409, 204]);
  expect(await (await me.rest('GET', route, undefined, { range: 'bytes=1-1' })).text()).toBe('b');
  await me.runBlock(PAGE);

  expect(await list('')).toMatchObject({
    total: 3,
    entries: [
      { name: 'sub', type: 'folder' },
      { name: 'in.txt', size: 3 },
    ],
  });
  expect((await list('', 'LIN')).entries).toMatchObject([{ type: 'other' }]);
  await expect(list('link')).rejects.toThrow('out of the workspace');
  expect(await me.trpc.workspaces.size.query(key)).toEqual({ bytes: 9, files: 2 });
  expect(await me.read(await me.trpc.workspaces.save.mutate({ ...key, path: 'sub/out.txt' }))).toBe('abcabc');
  await me.trpc.workspaces.clear.mutate(key);
  expect(await me.trpc.workspaces.size.query(key)).toEqual({ bytes: 0, files: 0 });
});
