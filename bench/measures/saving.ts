import { pageText } from '../notebooks/damogran';
import { reading, withStall } from '../stalls';
import { check, median, sample, timed } from '../timing';
import { longPage } from '../workloads';
import type { Measure } from './types';

export const saving: Measure = async ({ server, me }) => {
  const readings = [];
  for (const blocks of [400, 4000]) {
    const path = `saving${blocks}.workpage.md`;
    await me.write(path, pageText('saving', longPage(blocks / 2), false));
    const tab = await me.openTab(path);
    await tab.stored();
    const typeAndSave = async () => {
      tab.prose(0).insert(0, 'z');
      await tab.stored();
    };
    const label = `Save after one keystroke in a page of ${blocks.toLocaleString('en')} blocks`;
    const measure = async () => [
      { label, value: median(await sample(9, () => timed(typeAndSave), 1)), unit: 'ms' },
    ];
    readings.push(...(await withStall(server.url, measure)));
    tab.close();
    check((await me.read(path)).includes(`## ${'z'.repeat(10)}Part 0`), true);

    await server.restart();
    const load = async () => (await me.openTab(path)).close();
    readings.push(
      ...(await withStall(server.url, async () => [await reading('… load it after a restart', load)])),
    );
  }
  return readings;
};
