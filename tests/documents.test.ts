import { createHash, randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { limits } from '@/lib/limits';
import type { Client } from './client';
import { block, manifest, page } from './pages';
import { startTestServer, type TestPerson, type TestServer } from './server';

let server: TestServer;
let person: TestPerson;
let me: Client;
let projectId: string;
beforeAll(async () => {
  server = await startTestServer();
  person = await server.addPerson('writer');
});
beforeEach(async () => {
  projectId = await person.trpc.projects.create.mutate({ name: 'Documents' });
  me = person.in(projectId);
});
afterAll(() => server.close());

const send = (method: string, path: string, body?: unknown, headers?: Record<string, string>) =>
  me.rest(method, me.documentRoute(path), body, headers);
const paths = async () => (await me.trpc.documents.list.query({ projectId })).map((entry) => entry.path);
const open = (path: string) => me.trpc.documents.open.query({ projectId, path });

describe('the document routes', () => {
  test.each([
    ['notes.txt', 'one', 'two'],
    ['plan.workpage.md', '# One\n', '# Two\n'],
    ['dot.png', Buffer.from([137, 0, 1]), Buffer.from([137, 0, 2])],
  ])('overwriting %s needs its current ETag', async (path, first, second) => {
    const created = await send('PUT', path, first);
    expect(created.status).toBe(201);
    const etag = created.headers.get('etag')!;
    expect((await send('GET', path)).headers.get('etag')).toBe(etag);
    expect((await send('PUT', path, second)).status).toBe(428);
    expect((await send('PUT', path, second, { 'if-match': etag })).status).toBe(200);
    expect((await send('PUT', path, first, { 'if-match': etag })).status).toBe(412);
    expect((await send('DELETE', path, undefined, { 'if-match': etag })).status).toBe(412);
    expect(Buffer.from(await (await send('GET', path)).arrayBuffer())).toEqual(Buffer.from(second));
    expect((await send('DELETE', path)).status).toBe(204);
    expect((await send('GET', path)).status).toBe(404);
  });

  test.each(['race.txt', 'race.png'])('of two writers of %s with one ETag, one wins', async (path) => {
    const etag = (await send('PUT', path, 'start')).headers.get('etag')!;
    const answers = await Promise.all(
      ['a', 'b'].map((text) => send('PUT', path, text, { 'if-match': etag })),
    );
    expect(answers.map((answer) => answer.status).sort()).toEqual([200, 412]);
    expect(await me.read(path)).toBe(answers[0]!.ok ? 'a' : 'b');
  });

  test.each([
    ['a byte-order mark and CRLF', Buffer.from('\uFEFFa;b\r\n1;2\r\n')],
    ['Latin-1', Buffer.from('Müller;é\n', 'latin1')],
    ['a NUL', Buffer.from('a\0b')],
    ['nothing', Buffer.alloc(0)],
    ['more than an editor takes', randomBytes(limits.editableTextBytes + 5)],
  ])('content with %s comes back byte for byte, also over a text', async (_, bytes) => {
    await me.write('old.csv', 'x');
    for (const path of ['new.csv', 'old.csv']) {
      await me.write(path, bytes);
      const back = Buffer.from(await (await send('GET', path)).arrayBuffer());
      expect(back.equals(bytes)).toBe(true);
      expect((await send('HEAD', path)).headers.get('etag')).toBe(
        `"${createHash('sha256').update(bytes).digest('hex')}"`,
      );
    }
    await me.write('old.csv', 'text again');
    expect(await me.read('old.csv')).toBe('text again');
  });

  test('a range is served', async () => {
    await me.write('digits.txt', '0123456789');
    const part = await send('GET', 'digits.txt', undefined, { range: 'bytes=2-4' });
    expect([part.status, await part.text()]).toEqual([206, '234']);
  });

  test('an upload can never run as our own page or script', async () => {
    await me.write('x.html', '<script>alert(1)</script>');
    await me.write('x.js', 'alert(1)');
    expect((await send('GET', 'x.html')).headers.get('content-security-policy')).toMatch(/^sandbox;/);
    const { headers } = await send('GET', 'x.js');
    expect([headers.get('content-type'), headers.get('x-content-type-options')]).toEqual([
      'text/plain; charset=utf-8',
      'nosniff',
    ]);
  });

  test.each(['Überblick 50% #1?.txt', 'a%2Fb.txt', '日本語/"quoted".txt'])(
    'the name %s is kept',
    async (path) => {
      await me.write(path, 'x');
      expect(await paths()).toEqual([path]);
      expect(await me.read(path)).toBe('x');
    },
  );

  test('a page that is not UTF-8, or too large, is refused with the cause', async () => {
    await expect(me.write('a.workpage.md', Buffer.from('\uFEFFhi', 'utf16le'))).rejects.toThrow(/400.*UTF-8/);
    await expect(me.write('a.workpage.md', 'x'.repeat(limits.editableTextBytes + 1))).rejects.toThrow(
      /413.*8 MB/,
    );
    expect(await paths()).toEqual([]);
  });

  test('POST numbers a name that is taken', async () => {
    for (let i = 0; i < 2; i++) await send('POST', 'assets/dot.png', 'x');
    expect(await paths()).toEqual(['assets/dot-2.png', 'assets/dot.png']);
  });
});

describe('the tree', () => {
  test.each(['../x', 'a/../../x', 'a//b', 'a\\b', 'a\nb', ''])('the path %j is refused', async (path) => {
    await me.write('a.txt', '');
    await expect(me.trpc.apps.move.mutate({ projectId, from: 'a.txt', to: path })).rejects.toMatchObject({
      data: { code: 'BAD_REQUEST' },
    });
  });

  test('a document and a folder cannot share a name', async () => {
    await me.write('a/b.txt', '');
    await expect(me.write('a', '')).rejects.toThrow('is a folder');
    await expect(me.write('a/b.txt/c', '')).rejects.toThrow('not a folder');
  });

  test('kinds and titles come from name and content', async () => {
    await me.write('p.workpage.md', '---\ntitle: Tides\nsortIndex: 2\n---\n');
    await me.write('a.yaml', '\uFEFF$meta:\r\n  kind: compose\r\ntitle: Job\r\n');
    await me.write('b.json', '{"$meta": {"kind": "records"}, "items": []}');
    await me.write('c.yaml', '$meta: {version: 1}\nkind: chart\n');
    const list = await me.trpc.documents.list.query({ projectId });
    expect(list.map(({ kind, title }) => [kind, title])).toEqual([
      ['compose', 'Job'],
      ['records', null],
      ['text', null],
      ['page', 'Tides'],
    ]);
  });

  test('moving a folder takes exactly what is in it, and ids stay', async () => {
    for (const path of ['a_📁/x.txt', 'a_📁/sub/y.txt', 'A_📁/z.txt', 'ab📁/z.txt', 'a_📁 2/z.txt'])
      await me.write(path, path);
    const { id } = await open('a_📁/x.txt');
    await me.trpc.apps.move.mutate({ projectId, from: 'a_📁', to: 'new/place' });
    expect(await paths()).toEqual([
      'A_📁/z.txt',
      'a_📁 2/z.txt',
      'ab📁/z.txt',
      'new/place/sub/y.txt',
      'new/place/x.txt',
    ]);
    expect((await me.trpc.documents.open.query({ id })).path).toBe('new/place/x.txt');
  });

  test('a move never overwrites, swallows itself or detaches an app file', async () => {
    for (const path of ['a.txt', 'b.txt', 'app/_app.yaml']) await me.write(path, '');
    const move = (from: string, to: string) => me.trpc.apps.move.mutate({ projectId, from, to });
    await expect(move('a.txt', 'b.txt')).rejects.toThrow('already exists');
    await expect(move('app', 'app/inner')).rejects.toThrow('into itself');
    await expect(move('app/_app.yaml', '_app.yaml')).rejects.toThrow('stays with its folder');
    await expect(move('a.txt', 'a.workpage.md')).rejects.toThrow('what kind');
  });

  test('the trash restores a folder, beside a new one of its name', async () => {
    await me.write('notes/a.txt', 'old');
    const id = await me.trpc.documents.delete.mutate({ projectId, path: 'notes' });
    await me.write('notes/a.txt', 'new');
    expect(await me.trpc.trash.list.query({ projectId })).toMatchObject([{ id, path: 'notes' }]);
    expect(await me.trpc.trash.restore.mutate({ id })).toBe('notes-2');
    expect([await me.read('notes/a.txt'), await me.read('notes-2/a.txt')]).toEqual(['new', 'old']);
  });

  test('what was deleted in a folder is restored to it after a rename, not to its successor', async () => {
    await me.write('plans/kept.txt', 'kept');
    await me.write('plans/old/gone.txt', 'gone');
    const id = await me.trpc.documents.delete.mutate({ projectId, path: 'plans/old' });
    await me.trpc.apps.move.mutate({ projectId, from: 'plans', to: 'archive' });
    await me.write('plans/new.txt', 'new');
    expect(await me.trpc.trash.restore.mutate({ id })).toBe('archive/old');
    expect(await me.read('archive/old/gone.txt')).toBe('gone');
  });

  test('the watch on the tree ends when it changes', async () => {
    const { cursor } = await me.trpc.apps.watch.query({ projectId, cursor: null });
    const held = me.trpc.apps.watch.query({ projectId, cursor });
    await me.write('new.txt', '');
    expect((await held).documents).toMatchObject([{ path: 'new.txt' }]);
  });
});

test('each write is a revision with its author, and restoring adds one', async () => {
  for (const text of ['one\n', 'two\n', 'two\n']) await me.write('p.workpage.md', text);
  const documentId = (await open('p.workpage.md')).id;
  const history = await me.trpc.revisions.list.query({ documentId });
  expect(history.map((revision) => revision.authors)).toEqual([['writer'], ['writer']]);
  await me.trpc.revisions.restore.mutate({ documentId, id: history[1]!.id });
  expect(await me.read('p.workpage.md')).toBe('one\n');
  expect(await me.trpc.revisions.list.query({ documentId })).toHaveLength(3);
});

test('typing joins a revision, but a large deletion does not', async () => {
  await me.write('long.txt', '');
  const documentId = (await open('long.txt')).id;
  const type = (text: string) =>
    server.services.store.texts.save(
      documentId,
      { text, state: new Uint8Array() },
      { authorIds: [person.userId], typed: true },
    );
  for (const text of ['a', 'ab', 'x'.repeat(200), '']) await type(text);
  expect((await me.trpc.revisions.list.query({ documentId })).map((revision) => revision.size)).toEqual([
    0, 200, 0,
  ]);
});

test('a NUL or half a character in a page, a title or a name blocks no save', async () => {
  await me.write('a.workpage.md', page('---\ntitle: "Tide\\0table"\n---', 'Oats', block('bash', 'true')));
  expect(await open('a.workpage.md')).toMatchObject({ title: 'Tide\uFFFDtable' });
  const tab = await me.openTab('a.workpage.md');
  tab.prose(0).insert(4, ' and\0rye');
  tab.script(0).insert(0, '# \0\n');
  await tab.stored();
  tab.close();
  const text = await me.read('a.workpage.md');
  expect(text).toContain('Oats and\uFFFDrye');
  expect(text).not.toContain('\0');
  await me.write('a.workpage.md', `${text}\nMore\n`);
  expect(await me.read('a.workpage.md')).toBe(`${text}\nMore\n`);

  await me.trpc.projects.rename.mutate({ projectId, name: 'A\0B\uD83D' });
  expect(await me.trpc.projects.list.query()).toContainEqual(
    expect.objectContaining({ name: 'A\uFFFDB\uFFFD' }),
  );
});

test("deleting for good takes a page's state, results and conversations, and an app's workspaces and runs", async () => {
  const { db, conversations } = server.services;
  const purge = async (path: string) =>
    me.trpc.trash.purge.mutate({ id: await me.trpc.documents.delete.mutate({ projectId, path }) });
  const path = 'app/a.workpage.md';
  await me.write('app/_app.yaml', 'title: App\n');
  const displays = block('python', 'class Shown:\n  def _repr_html_(self): return "<b>1</b>"\nShown()');
  await me.write(path, page(block('bash', 'X=1; touch made', { state: [{ type: 'exec' }] }), displays));
  expect(await me.runBlock(path, { until: true })).toMatchObject({ success: true });
  await me.runYaml(manifest('bash', 'touch sent', { workspace: { name: 'other' } }), {
    composeBasePath: 'app',
  });
  const { id } = await open(path);
  await conversations.open({ projectId, ownerId: person.userId, key: `assistant ${id}` });
  const home = join(server.dataDir, 'workspaces', `app-${(await open('app/_app.yaml')).id}`);
  const files = () => readdirSync(home, { recursive: true }).join('\n');
  expect(files()).toContain(id);
  expect(files()).toContain('result-1.html');

  await purge(path);
  expect(files()).not.toContain(id);
  expect(files()).not.toContain('result-1.html');
  expect(files()).toContain('made');
  expect(await db.conversation.count({ where: { projectId } })).toBe(0);
  expect(await db.pageRun.count({ where: { documentId: id } })).toBe(0);

  const ofApp = { where: { id: { startsWith: basename(home) } } };
  await db.workspaceHolder.create({ data: { id: `${basename(home)}/held`, holder: 'server' } });
  await purge('app');
  expect(await db.workspaceHolder.count(ofApp)).toBe(0);
  expect(files()).not.toContain('sent');
  expect(files()).not.toContain('made');
  expect(await db.run.count({ where: { projectId } })).toBe(0);
});

test('a folder of many documents with many runs can be deleted for good', async () => {
  const { db } = server.services;
  const ids = Array.from({ length: 1100 }, (_, number) => `many${number}`);
  await db.document.createMany({
    data: ids.map((id) => ({ id, projectId, path: `many/${id}`, kind: 'text', size: 0, hash: '', text: '' })),
  });
  const run = {
    projectId,
    userId: person.userId,
    documentId: ids.at(-1),
    baseDir: '',
    scope: 'many',
    workspace: 'work',
  };
  const ended = { status: 'success', startedAt: new Date(), finishedAt: new Date(), manifest: '' };
  await db.run.createMany({ data: ids.map((id) => ({ id, ...run, ...ended })) });
  await me.trpc.trash.purge.mutate({
    id: await me.trpc.documents.delete.mutate({ projectId, path: 'many' }),
  });
  const where = { projectId };
  expect([await db.document.count({ where }), await db.run.count({ where })]).toEqual([0, 0]);
});

test('a block that imports a document which has moved fails, and names it', async () => {
  const path = 'app/a.workpage.md';
  await me.write('app/_app.yaml', '');
  await me.write('app/in.csv', 'a');
  await me.write(
    path,
    page(block('bash', 'cat in.csv', { import: [{ from: 'vance:in.csv', to: 'in.csv' }] })),
  );
  expect(await me.runBlock(path)).toMatchObject({ success: true });
  await me.trpc.apps.move.mutate({ projectId, from: 'app/in.csv', to: 'app/data/in.csv' });
  expect(await me.runBlock(path)).toMatchObject({
    success: false,
    tasks: [],
    error: 'Could not import vance:in.csv: There is no document "app/in.csv".',
  });
});
