import { addPages } from '../seed';
import { reading, withStall } from '../stalls';
import { check, percentile, sample, timed } from '../timing';
import { newTab } from './open';
import type { Measure } from './types';

export const search: Measure = async ({ server, me }) => {
  await addPages(server, me.projectId, 5000);
  const find = async (query: string, title?: string) => {
    const hits = await me.trpc.search.find.query({ query });
    if (title) check(hits[0]?.title, title);
  };
  return withStall(server.url, async () => {
    const first = await reading('Search 5,000 pages, the first time', () => find('marker4321', 'Page 4321'));
    const queries = (index: number) =>
      index % 2 ? find('pa ge') : find(`marker${4000 + index}`, `Page ${4000 + index}`);
    const later = await sample(30, (index) => timed(() => queries(index)));
    return [first, { label: '… after that (p95)', value: percentile(later, 0.95), unit: 'ms', goal: 100 }];
  });
};

export const documents: Measure = async (setting) => {
  const { server, me } = setting;
  const readings = [];
  for (const count of [1000, 10_000]) {
    const projectId = await me.trpc.projects.create.mutate({ name: `${count}` });
    await addPages(server, projectId, count);
    const { page, show } = await newTab({ ...setting, me: { ...me, projectId } });
    const list = async () => check((await me.trpc.documents.list.query({ projectId })).length, count);
    const open = async () => {
      await show('part3/page345.workpage.md');
      await page.getByRole('link', { name: 'Page 345' }).first().waitFor();
    };
    const name = `A project of ${count.toLocaleString('en')} documents`;
    const measure = async () => [
      await reading(`${name}: list`, list),
      await reading('… open a page, with its sidebar', open),
    ];
    readings.push(...(await withStall(server.url, measure)));
    await page.close();
  }
  return readings;
};
