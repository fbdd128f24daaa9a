import { spawnSync } from 'node:child_process';
import type { Page } from '@playwright/test';
import { documentUrl } from '@/lib/documents/url';
import { block, page as pageOf } from '@/tests/pages';
import { blockAt, button, chooseAction, openEditor, runToEnd } from './blocks';
import { expect, test } from './fixtures';
import { dialog } from './workbook';

const python = process.env.DAMOGRAN_PYTHON ?? 'python3';
test.skip(spawnSync(python, ['-c', 'import pandas, matplotlib']).status !== 0, 'needs pandas and matplotlib');

const PATH = 'sales/job.workpage.md';
const csv = `day,region,units,price\n${Array.from({ length: 50_000 }, (_, n) => {
  const day = new Date(Date.UTC(2024, 0, 1 + (n % 365))).toISOString().slice(0, 10);
  return `${day},${['North', 'South', 'West'][(n % 7) % 3]},${n % 100 ? (n % 9) + (n % 13) : ''},${(n % 50) + 0.5}\n`;
}).join('')}`;
const job = [
  'import pandas as pd\nsales = pd.read_csv("sales.csv", parse_dates=["day"])',
  'clean = sales.dropna().assign(revenue=lambda t: t.units * t.price)\nprint("kept", len(clean))\nclean',
  'import matplotlib.pyplot as plt\nprint("before")\nclean.groupby("region").revenue.sum().plot.bar(figsize=(6, 2))\nplt.show()\nprint("after")',
  'def share(name):\n    return clean[name].sum()\n\nshare("profit")',
];

const panel = (page: Page) => page.getByRole('complementary', { name: 'Workspace' });

test('an analyst loads, cleans, plots, meets an error and shares', async ({
  page,
  owner,
  open,
  server,
  otherBrowser,
}) => {
  test.slow();
  await owner.write('sales/_app.yaml', 'title: Sales\n');
  await open(PATH, pageOf('---\ntitle: Sales by region\n---', ...job.map((code) => block('python', code))));
  const [load, clean, plot, failing] = [
    blockAt(page, 0),
    blockAt(page, 1),
    blockAt(page, 2),
    blockAt(page, 3),
  ];

  await test.step('drop the file into the workspace', async () => {
    await button(page, 'Files and variables').click();
    await expect(panel(page)).toContainText('Nothing here yet');
    const dataTransfer = await page.evaluateHandle((text) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([text], 'sales.csv'));
      return dropped;
    }, csv);
    await page.getByRole('region', { name: 'Workspace files' }).dispatchEvent('drop', { dataTransfer });
    await expect(panel(page)).toContainText('in 1 file');
    await panel(page)
      .getByRole('button', { name: /^sales\.csv/ })
      .click();
    await expect(dialog(page)).toContainText('of 50,000 rows');
    await page.keyboard.press('Escape');
  });

  await test.step('take the offer to keep variables', async () => {
    await runToEnd(load);
    await button(clean, 'Run').click();
    await expect(clean.getByRole('alert')).toContainText("NameError: name 'sales' is not defined");
    await button(clean, 'Keep variables and run all until here').click();
    await expect(clean).toContainText('1–10 of 49,500 rows');
    await expect(page.getByRole('switch', { name: 'Keep variables' })).toBeChecked();
    await expect(clean.getByRole('columnheader', { name: 'revenue' })).toContainText('float64');
    await expect(clean.getByRole('row', { name: 'Column summaries' })).toContainText('3 distinct');
    await page.getByRole('tab', { name: 'Variables' }).click();
    await expect(panel(page).getByRole('term')).toContainText(['clean', 'sales']);
    for (const _ of ['ascending', 'descending']) await clean.getByRole('button', { name: /^price/ }).click();
    await expect(clean.locator('tbody tr').first()).toContainText('49.5');
  });

  await test.step('plot, and meet an error', async () => {
    await runToEnd(plot);
    await expect(plot.locator('[role=log], figure')).toHaveText(['before', '', 'after']);
    await expect(plot.getByRole('img', { name: 'figure-1.png' })).not.toHaveJSProperty('naturalWidth', 0);
    await button(failing, 'Run').click();
    await expect(failing.getByRole('alert')).toContainText(/KeyError: 'profit'Line 2return clean\[name\]/);
    await expect(failing.getByText(/\d library frames?/)).toBeVisible();
    await expect(failing.getByText(/pandas\/core/).first()).toBeHidden();
  });

  await test.step('mend it with completion', async () => {
    await openEditor(failing);
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText('clean.reve');
    await page.keyboard.press('Tab');
    await expect(page.locator('.suggest-widget.visible')).toContainText('revenue');
    await page.keyboard.press('Tab');
    await page.keyboard.insertText('.count()');
    // Monaco forgets a pointer that stands still over a line that it redraws.
    await expect(async () => {
      await page.mouse.move(0, 0);
      await failing.locator('.view-line').hover({ position: { x: 15, y: 8 } });
      await expect(page.locator('.monaco-hover').first()).toContainText('DataFrame', { timeout: 4000 });
    }).toPass({ timeout: 20_000 });
    await runToEnd(failing);
    await expect(failing.getByRole('log')).toContainText('49500');
  });

  await test.step('see what is out of date, and what ran before', async () => {
    await button(load, 'Run').click();
    await expect(clean).toContainText('Out of date: An earlier block ran again.');
    await button(panel(page), 'Restart Python').click();
    await expect(page.getByText('The variables of earlier runs are not in memory.')).toBeVisible();
    await button(page, 'Run all blocks').click();
    await expect(failing).not.toContainText(/Out of date|Waiting|Starting|Running|Queued/);
    await chooseAction(failing, 'Run history');
    await dialog(page)
      .getByRole('button', { name: /^Failed after/ })
      .click();
    await expect(page.getByRole('region', { name: 'Chosen run' })).toContainText(
      /share\("profit"\).*KeyError/s,
    );
  });

  await test.step('share it', async () => {
    const viewer = await server.addPerson('viewer');
    await owner.share(viewer.email, 'viewer', 'sales');
    const theirs = await otherBrowser(viewer);
    await theirs.goto(documentUrl(owner.projectId, PATH));
    await expect(blockAt(theirs, 1)).toContainText('1–10 of 49,500 rows');
    await blockAt(theirs, 2).scrollIntoViewIfNeeded();
    await expect(theirs.getByRole('img', { name: 'figure-1.png' })).not.toHaveJSProperty('naturalWidth', 0);
    await expect(button(theirs, 'Files and variables')).toBeHidden();
  });
});

test('a block that misses an uploaded file offers to import it', async ({ page, owner, open }) => {
  await owner.write('sales/_app.yaml', 'title: Sales\n');
  await owner.write('sales/assets/50% off.csv', 'bargain');
  await open(PATH, pageOf(block('python', 'print(open("50% off.csv").read())')));
  await button(blockAt(page), 'Run').click();
  await button(page, 'Import it and run').click();
  await expect(blockAt(page).getByRole('log')).toHaveText('bargain');
});

test('the analysis template runs as it comes', async ({ owner }) => {
  const { projectId } = owner;
  const { folder } = await owner.trpc.apps.create.mutate({ projectId, title: 'Mine', template: 'analysis' });
  const { blocks } = await owner.runBlock(`${folder}/analysis.workpage.md`, { until: true });
  expect(blocks).toMatchObject(
    ['records', 'records', 'image'].map((kind) => ({ success: true, tasks: [{ outputs: [{ kind }] }] })),
  );
});
