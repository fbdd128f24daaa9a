import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Browser } from '@playwright/test';
import { messageOf } from '@/lib/errors';
import { startDamogran } from './notebooks/damogran';
import { startJupyter } from './notebooks/jupyter';
import { startMarimo } from './notebooks/marimo';
import type { Notebook } from './notebooks/types';
import { newContext } from './paint';
import { figure, printTable } from './table';
import { type Figures, rows, type Workload, workloads } from './workloads';

const peers = [
  { name: 'JupyterLab', program: 'jupyter-lab', start: startJupyter },
  { name: 'marimo', program: 'marimo', start: startMarimo },
];

async function measure(
  name: string,
  notebook: Notebook,
  browser: Browser,
  chosen: [string, Workload][],
): Promise<Figures> {
  const figures: Figures = {};
  const context = await newContext(browser);
  await notebook.signIn?.(context);
  for (const [key, workload] of chosen) {
    try {
      const measured = await workload(notebook, context);
      console.error(name, measured);
      Object.assign(figures, measured);
    } catch (error) {
      console.error(name, key, 'did not finish:', messageOf(error).split('\n')[0]);
      if (name.startsWith('Damogran')) process.exitCode = 1;
    }
    for (const page of context.pages()) await page.close();
    await notebook.tidy();
  }
  await context.close();
  await notebook.stop();
  return figures;
}

/** Runs the same work on Damogran and on each peer that is installed beside `python`, and prints the ratios. */
export async function compare(
  browser: Browser,
  python: string,
  wanted: (name: string) => boolean,
  withPeers: boolean,
): Promise<void> {
  const chosen = Object.entries(workloads).filter(([key]) => wanted(key));
  if (chosen.length === 0) return;
  const ours = await measure('Damogran', await startDamogran(python, true), browser, chosen);
  const eitherWay = chosen.filter(([key]) => key === 'api' || key === 'shiftEnter');
  const fresh = await measure(
    'Damogran without variables',
    await startDamogran(python, false),
    browser,
    eitherWay,
  );

  const installed = peers.filter(({ program }) => withPeers && existsSync(join(dirname(python), program)));
  const theirs: Figures[] = [];
  for (const { name, start } of installed)
    theirs.push(await measure(name, await start(python), browser, chosen));

  const lines = (Object.keys(rows) as (keyof typeof rows)[]).flatMap((key) => {
    const { label, unit, goal } = rows[key];
    const best = Math.min(...theirs.flatMap((figures) => figures[key] ?? []));
    const line = (title: string, value: number) => [
      title,
      figure(value, unit),
      ...theirs.map((figures) => figure(figures[key], unit)),
      Number.isFinite(best) ? (value / best).toFixed(2) : '',
      `${goal}`,
    ];
    const [value, without] = [ours[key], key === 'api' || key === 'shiftEnter' ? fresh[key] : undefined];
    return [
      ...(value === undefined ? [] : [line(label, value)]),
      ...(without === undefined ? [] : [line('… without `variables`', without)]),
    ];
  });
  printTable(['Workload', 'Damogran', ...installed.map(({ name }) => name), 'Ratio', 'Goal'], lines);
}
