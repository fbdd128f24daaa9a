import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page } from '@playwright/test';
import type { Cell, Notebook } from './notebooks/types';
import { watchFor } from './paint';
import { check, descendantsOf, isPython, median, residentMegabytes, sample, timed } from './timing';

/** The rows of the comparison. `goal` is our figure as a share of the better peer's. */
export const rows = {
  api: { label: 'Warm `print(1)` through the API', unit: 'ms', goal: 0.5 },
  shiftEnter: { label: 'Shift+Enter until the output is painted', unit: 'ms', goal: 0.5 },
  newPage: { label: 'New page until its first output', unit: 'ms', goal: 0.4 },
  runAll: {
    label: '20 Python blocks from a fresh start, the first importing pandas',
    unit: 'ms',
    goal: 0.25,
  },
  longPage: { label: 'Open 200 code and 200 text blocks, and type', unit: 'ms', goal: 0.25 },
  script: { label: 'JavaScript before the first keystroke, uncompressed', unit: 'MB', goal: 0.25 },
  flood: { label: '200,000 printed lines until the last is shown', unit: 'ms', goal: 0.2 },
  freeze: { label: 'Longest freeze during those lines', unit: 'ms', goal: 0.25 },
  commandLine: { label: 'The 20 blocks from the command line', unit: 'ms', goal: 0.5 },
  memory: { label: 'Memory of an idle Python interpreter', unit: 'MB', goal: 0.5 },
};

export type Figures = Partial<Record<keyof typeof rows, number>>;
export type Workload = (notebook: Notebook, context: BrowserContext) => Promise<Figures>;

const chain: Cell[] = [
  'import pandas as pd\nn0 = 0',
  ...Array.from({ length: 18 }, (_, index) => `n${index + 1} = n${index} + 1\nprint(n${index + 1})`),
  'import time\nprint("Counted", n18, "at", int(time.time() * 1000), "ms")',
];

export function longPage(pairs: number): Cell[] {
  return Array.from({ length: pairs }, (_, index) => [
    { markdown: `## Part ${index}\nA line with **bold** words, then a list:\n\n- first\n- second` },
    `value${index} = ${index} * 2\nprint(value${index})`,
  ]).flat();
}

async function open(
  notebook: Notebook,
  context: BrowserContext,
  name: string,
  cells?: Cell[],
): Promise<Page> {
  if (cells) await notebook.store(name, cells);
  const page = await context.newPage();
  await page.goto(notebook.url(name), { waitUntil: 'commit' });
  await notebook.editors(page).first().waitFor();
  return page;
}

async function type(notebook: Notebook, page: Page, index: number, code: string): Promise<void> {
  await notebook.editors(page).nth(index).click();
  await page.keyboard.insertText(code);
}

async function shiftEnter(notebook: Notebook, page: Page, expected: string) {
  const painted = await watchFor(page, notebook.output, expected);
  await page.keyboard.press('Shift+Enter');
  return painted();
}

/** What a person takes to read the page before they act. Every product gets the same. */
const settle = () => sleep(1500);

export const workloads = {
  async api(notebook) {
    const interpreter = await notebook.connect();
    const printOne = async () => check((await interpreter.run('print(1)')).trim(), '1');
    await printOne();
    await sleep(300);
    const pythons = descendantsOf(notebook.pid).filter(isPython);
    const memory = Math.max(...pythons.map(residentMegabytes));
    const api = median(await sample(50, () => timed(printOne), 10));
    interpreter.close();
    return { api, memory };
  },

  async shiftEnter(notebook, context) {
    const page = await open(notebook, context, 'typing', Array(23).fill(''));
    await notebook.ready(page);
    await sleep(500);
    const bytes = await page.evaluate(() =>
      (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
        .filter(({ name }) => /\.m?js(\?|$)/.test(name))
        .reduce((sum, { decodedBodySize }) => sum + decodedBodySize, 0),
    );
    await settle();
    const once = async (index: number) => {
      await type(notebook, page, index, `print(7000 + ${index})`);
      await sleep(120);
      return (await shiftEnter(notebook, page, `${7000 + index}`)).ms;
    };
    return { shiftEnter: median(await sample(20, once, 2)), script: bytes / 1e6 };
  },

  async newPage(notebook, context) {
    for (const index of [0, 1, 2]) await notebook.store(`new${index}`, ['']);
    const page = await open(notebook, context, 'start', ['']);
    await notebook.ready(page);
    const once = async (index: number) => {
      await settle();
      return timed(async () => {
        await notebook.switchTo(page, `new${index}`);
        await type(notebook, page, 0, `print(4240 + ${index})`);
        await notebook.ready(page);
        await shiftEnter(notebook, page, `${4240 + index}`);
      });
    };
    return { newPage: median(await sample(3, once)) };
  },

  async runAll(notebook, context) {
    const page = await open(notebook, context, 'chain', chain);
    await notebook.ready(page);
    const once = async () => {
      await settle();
      const runAll = await notebook.prepareRunAll(page);
      await sleep(200);
      const since = Date.now();
      return timed(async () => {
        await runAll();
        await (await watchFor(page, notebook.output, 'Counted 18 at (\\d+) ms', since))();
      });
    };
    return { runAll: median(await sample(3, once)) };
  },

  async longPage(notebook, context) {
    await notebook.store('long', longPage(200));
    const ms = await timed(async () => {
      const page = await open(notebook, context, 'long');
      await type(notebook, page, 0, '#typed');
      await notebook.editors(page).filter({ hasText: '#typed' }).waitFor();
    });
    return { longPage: ms };
  },

  async flood(notebook, context) {
    const page = await open(notebook, context, 'flood', [
      'print(6 * 7)',
      'for _n in range(200000): print("line", _n)',
      '',
    ]);
    await notebook.ready(page);
    await settle();
    await notebook.editors(page).first().click();
    await shiftEnter(notebook, page, '42');
    await notebook.editors(page).nth(1).click();
    await settle();
    const { ms, longestFreezeMs } = await shiftEnter(notebook, page, 'line 199999');
    return { flood: ms, freeze: longestFreezeMs };
  },

  async commandLine(notebook) {
    await notebook.store('batch', chain);
    const once = async () =>
      check((await notebook.runFromCommandLine('batch')).includes('Counted 18 at'), true);
    return { commandLine: median(await sample(3, () => timed(once))) };
  },
} satisfies Record<string, Workload>;
