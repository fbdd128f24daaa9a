import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { limits } from '@/lib/limits';
import { startTestServer, type TestPerson, type TestServer } from './server';
import { filesIn, zipOf } from './zip';

let server: TestServer;
let owner: TestPerson;
beforeAll(async () => {
  server = await startTestServer();
});
beforeEach(async () => {
  owner = await server.addPerson();
});
afterAll(() => server.close());

const picture = Buffer.from([0x89, 0x50, 0, 0xff, 0x0d, 0x0a]);
const send = (zip: Buffer, title = 'Notes') =>
  owner.rest('POST', `/projects/${owner.projectId}/apps?title=${title}`, zip);
const paths = async () =>
  (await owner.trpc.documents.list.query({ projectId: owner.projectId })).map(({ path }) => path);
const download = (folder: string, who: Pick<TestPerson, 'rest'> = owner) =>
  who.rest('GET', `/projects/${owner.projectId}/zip?folder=${folder}`);

/** Zip writers refuse to write such names and sizes, so they are put in afterwards. */
const renamed = (zip: Buffer, from: string, to: string) =>
  Buffer.from(zip.toString('latin1').replaceAll(from, to), 'latin1');
const directoryOf = (zip: Buffer) => zip.indexOf('PK\x01\x02', 0, 'latin1');
function claiming(zip: Buffer, size: number) {
  zip.writeUInt32LE(size, directoryOf(zip) + 24);
  return zip;
}

test('a zipped folder of Markdown becomes pages whose links still work', async () => {
  const response = await send(
    await zipOf({
      'notes/README.md':
        '\uFEFF# Notes\r\n\r\nSee [tides](sea/high%20tide.md#march) and [elsewhere](https://example.com/a.md).\r\n',
      'notes/a.md': 'First by name\n',
      'notes/sea/high tide.md': '![chart](../img/a.png) [gone](gone.md)\n',
      'notes/img/a.png': picture,
      'notes/.DS_Store': 'x',
      '__MACOSX/notes/._README.md': 'x',
    }),
  );
  expect(response.status).toBe(201);
  expect(await paths()).toEqual([
    'notes/README.workpage.md',
    'notes/_app.yaml',
    'notes/a.workpage.md',
    'notes/img/a.png',
    'notes/sea/high tide.workpage.md',
  ]);
  expect(await owner.read('notes/README.workpage.md')).toBe(
    '\uFEFF# Notes\r\n\r\nSee [tides](vance:sea/high%20tide.workpage.md#march) and [elsewhere](https://example.com/a.md).\r\n',
  );
  expect(await owner.read('notes/sea/high tide.workpage.md')).toBe(
    '![chart](vance:img/a.png) [gone](gone.md)\n',
  );
  const view = await owner.trpc.apps.open.query({ projectId: owner.projectId, path: 'notes' });
  expect([view.app?.title, view.document?.path]).toEqual(['Notes', 'notes/README.workpage.md']);
});

test('files that would become the same page are both kept', async () => {
  await send(await zipOf({ 'a.md': 'plain', 'a.workpage.md': 'page' }));
  expect([await owner.read('notes/a.workpage.md'), await owner.read('notes/a-2.workpage.md')]).toEqual([
    'page',
    'plain',
  ]);
});

test('names are read as macOS and Windows write them', async () => {
  const zip = renamed(await zipOf({ 'été/a.md': 'x', 'b.md': 'y' }), '/a.md', '\\a.md');
  zip.writeUInt16LE(0, directoryOf(zip) + 8);
  await send(zip);
  expect(await paths()).toContain('notes/été/a.workpage.md');
});

test('a downloaded workbook comes back byte for byte, beside the first', async () => {
  await owner.trpc.apps.create.mutate({ projectId: owner.projectId, title: 'Tour', template: 'example' });
  await owner.write('tour/assets/a.png', picture);
  await owner.write('tour/summary.md', '[kept](welcome.workpage.md)');
  await owner.write('tour/empty.txt', '');
  await owner.write('tournament.txt', 'outside');
  const response = await download('tour');
  expect(response.headers.get('content-disposition')).toMatch(/tour\.zip/);
  const zip = Buffer.from(await response.arrayBuffer());
  const first = await filesIn(zip);
  expect(first['tour/assets/a.png']).toEqual(picture);
  expect(Object.keys(first)).toHaveLength(9);

  // Under its title, and under the name of the zip.
  for (const [title, folder] of [
    ['Tour', 'tour-2'],
    ['tour', 'tour-3'],
  ] as const) {
    expect(await (await send(zip, title)).json()).toMatchObject({ folder });
    const again = await filesIn(Buffer.from(await (await download(folder)).arrayBuffer()));
    expect(Object.values(again)).toEqual(Object.values(first));
  }
});

test.each<[string, () => Promise<Buffer>, number, RegExp]>([
  ['no zip', async () => Buffer.from('plain text'), 400, /not a zip/],
  ['no Markdown', () => zipOf({ 'a.csv': '1' }), 400, /no Markdown/],
  [
    'a path that climbs out',
    async () => renamed(await zipOf({ 'a.md': 'x', 'up/b.md': 'x' }), 'up/b', '../b'),
    400,
    /"\.\.\/b\.md"/,
  ],
  [
    'one name twice',
    async () => renamed(await zipOf({ 'a.md': 'x', 'b.md': 'y' }), 'b.md', 'a.md'),
    400,
    /twice/,
  ],
  [
    'too much once unpacked',
    async () => claiming(await zipOf({ 'a.md': 'x' }), limits.importBytes + 1),
    413,
    /at most 512 MB/,
  ],
  [
    'more than it says',
    async () => claiming(await zipOf({ 'a.md': 'x'.repeat(100_000) }), 10),
    400,
    /too many bytes/,
  ],
  [
    'a page that is not UTF-8',
    () => zipOf({ 'a.md': 'x', 'b.md': Buffer.from('café', 'latin1') }),
    400,
    /b\.workpage\.md.*UTF-8/,
  ],
  ['a file where a folder must be', () => zipOf({ 'a.md': 'x', b: 'x', 'b/c.md': 'x' }), 409, /not a folder/],
])('a zip with %s is refused, and nothing is stored', async (_, make, status, message) => {
  const response = await send(await make());
  expect([response.status, (await response.json()).error]).toEqual([status, expect.stringMatching(message)]);
  expect(await paths()).toEqual([]);
});

test('somebody given one app downloads only that, and imports nothing', async () => {
  await send(await zipOf({ 'a.md': 'x' }));
  const guest = await server.addPerson();
  await owner.share(guest.email, 'editor', 'notes');
  expect((await download('notes', guest)).status).toBe(200);
  expect((await download('', guest)).status).toBe(404);
  expect(
    (await guest.rest('POST', `/projects/${owner.projectId}/apps`, await zipOf({ 'a.md': 'x' }))).status,
  ).toBe(404);
});
