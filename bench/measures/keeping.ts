import { newId } from '@/server/db/ids';
import { block, manifest, page } from '@/tests/pages';
import { seed } from '../seed';
import { reading, withStall } from '../stalls';
import { check } from '../timing';
import { usually } from './running';
import type { Measure } from './types';

const PATH = 'keeping.workpage.md';

export const workspace: Measure = async ({ server, me }) => {
  await me.write(PATH, page(block('python', 'print(42)')));
  const key = {
    documentId: (await me.trpc.documents.open.query({ projectId: me.projectId, path: PATH })).id,
    workspace: 'work',
  };
  const readings = [];
  for (const count of [10_000, 100_000]) {
    await me.runYaml(manifest('python', `for n in range(${count}): open(f"file{n}", "w").close()`), {
      waitSeconds: 600,
    });
    const run = async () => check((await me.runBlock(PATH)).tasks[0].log, '42\n');
    const list = async () =>
      check(
        (await me.trpc.workspaces.list.query({ ...key, path: '', offset: 0, limit: 100 })).entries.length,
        100,
      );
    const size = async () => check((await me.trpc.workspaces.size.query(key)).files >= count, true);
    const measure = async () => [
      await usually(`A workspace of ${count.toLocaleString('en')} files: run a block`, run),
      await reading('… list its first files', list),
      await reading('… measure it', size),
    ];
    readings.push(...(await withStall(server.url, measure)));
  }
  return readings;
};

export const history: Measure = async ({ server, me }) => {
  await me.write(PATH, page(block('python', 'print(42)')));
  const { runId } = await me.runBlock(PATH);
  const documentId = (await me.trpc.documents.open.query({ projectId: me.projectId, path: PATH })).id;
  const readings = [];
  for (const count of [1000, 10_000]) {
    await server.stop();
    await seed(server, async (db) => {
      const { seq: _, ...model } = await db.run.findUniqueOrThrow({ where: { id: runId } });
      await db.run.createMany({
        data: Array.from({ length: count - (await db.run.count()) }, () => ({ ...model, id: newId() })),
      });
    });
    await server.start();
    const show = async () =>
      check(Object.keys((await me.trpc.runs.watch.query({ documentId, cursor: null })).blocks).length, 1);
    const list = async () =>
      check((await me.trpc.history.list.query({ documentId })).entries.length > 0, true);
    const measure = async () => [
      await reading(`A history of ${count.toLocaleString('en')} runs: load the page's results`, show),
      await reading('… list the latest', list),
      await usually('… run a block', async () => check((await me.runBlock(PATH)).success, true)),
    ];
    readings.push(...(await withStall(server.url, measure)));
  }
  return readings;
};
