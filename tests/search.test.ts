import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { clientFor } from './client';
import { block, page } from './pages';
import { startTestServer, type TestPerson, type TestServer } from './server';

let server: TestServer;
let owner: TestPerson;
beforeAll(async () => {
  server = await startTestServer();
});
beforeEach(async () => {
  owner = await server.addPerson();
});
afterAll(() => server.close());

const hits = (query: string, who: Pick<TestPerson, 'trpc'> = owner) => who.trpc.search.find.query({ query });
const found = async (query: string, who?: Pick<TestPerson, 'trpc'>) =>
  (await hits(query, who)).map(({ path }) => path);

test('finds prose, code and names, with names first', async () => {
  await owner.write(
    'a.workpage.md',
    page(
      '- The **spring** [tide](vance:secret-target) at the Café, 100% snake\\_case',
      block('python', 'moon_phase = 2 * 3'),
    ),
  );
  await owner.write('b.workpage.md', '---\ntitle: Tide table\n---\n\n潮汐表\n');
  await owner.write('tides.csv', 'spring\n');
  expect(await found('TIDE')).toEqual(['b.workpage.md', 'tides.csv', 'a.workpage.md']);
  for (const query of ['cafe spring', 'snake_case', 'moon_phase = 2 * 3', '100%'])
    expect(await found(query)).toEqual(['a.workpage.md']);
  expect(await found('汐')).toEqual(['b.workpage.md']);
  for (const query of ['', 'spring neap', 'secret-target', 't_de']) expect(await found(query)).toEqual([]);
  expect((await hits('spring tide'))[0]?.snippet).toMatch(/^The spring tide at the Café/);
});

test('follows edits, moves, deletion and restoring', async () => {
  const { projectId } = owner;
  await owner.write('a.workpage.md', 'herring\n');
  expect(await found('herring')).toEqual(['a.workpage.md']);
  await owner.write('a.workpage.md', 'mackerel\n');
  expect([await found('herring'), await found('mackerel')]).toEqual([[], ['a.workpage.md']]);
  await owner.trpc.apps.move.mutate({ projectId, from: 'a.workpage.md', to: 'b.workpage.md' });
  expect(await found('mackerel')).toEqual(['b.workpage.md']);
  const id = await owner.trpc.documents.delete.mutate({ projectId, path: 'b.workpage.md' });
  expect(await found('mackerel')).toEqual([]);
  await owner.trpc.trash.restore.mutate({ id });
  expect(await found('mackerel')).toEqual(['b.workpage.md']);
});

test('sees only what the person may read, from one moment to the next', async () => {
  const { projectId } = owner;
  await owner.trpc.apps.create.mutate({ projectId, title: 'Open', template: 'blank' });
  for (const folder of ['open', 'open-not']) await owner.write(`${folder}/a.workpage.md`, 'plaice\n');
  const guest = await server.addPerson();
  expect(await found('plaice')).toHaveLength(2);
  expect(await found('plaice', guest)).toEqual([]);
  await owner.share(guest.email, 'viewer', 'open');
  expect(await found('plaice', guest)).toEqual(['open/a.workpage.md']);
  await owner.share(guest.email, null, 'open');
  expect(await found('plaice', guest)).toEqual([]);
  expect(await found('plaice', clientFor(server.url, projectId, {}))).toEqual([]);
});

test('reads every page of a large project', async () => {
  const { projectId } = owner;
  const data = Array.from({ length: 1000 }, (_, n) => {
    const text = `${'filler '.repeat(300)}word${n}end`;
    return {
      id: `${projectId}${n}`,
      projectId,
      path: `${n}.workpage.md`,
      kind: 'page',
      text,
      size: text.length,
      hash: `${n}`,
    };
  });
  await server.services.db.document.createMany({ data });
  for (const n of [0, 458, 459, 999]) expect(await found(`word${n}end`)).toEqual([`${n}.workpage.md`]);
  expect(await found('filler')).toHaveLength(30);
});
