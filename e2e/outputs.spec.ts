import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { block, page as pageOf } from '@/tests/pages';
import { blockAt, button, runToEnd } from './blocks';
import { expect, test } from './fixtures';

const PATH = 'outputs.workpage.md';

/** A block that writes the files and declares them. `path as kind` declares a kind. */
function writing(files: Record<string, string>) {
  const outputs = Object.keys(files).map((key) => ({ path: key.split(' as ')[0], as: key.split(' as ')[1] }));
  const script = Object.values(files).map((text, n) => `cat > ${outputs[n]!.path} <<'END'\n${text}\nEND`);
  return block('bash', script.join('\n'), { task: { outputs }, showSource: false });
}

test('each kind is shown as itself, and the rest can be downloaded', async ({ page, open }) => {
  await open(
    PATH,
    pageOf(
      writing({
        'note.md': '# Findings\n\n![A dot](dot.svg) ![Lost](lost.png)',
        'dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
        'raw.csv': 'a,b\n1,2',
        'tree.yaml as tree': 'items: [{text: Fruit, children: [{text: Citrus, children: [Lime]}]}]',
        'chart.yaml as chart':
          'chart: {chartType: bar}\nseries: [{name: Sales, data: [[North, 3], [South, 5]]}]',
        'wrong.yaml as chart': 'chart: {chartType: radar}',
        'model.bin': 'bytes',
      }),
    ),
  );
  await runToEnd(blockAt(page));
  const figure = (name: string) => page.getByRole('figure', { name });
  await expect(figure('note.md').getByRole('heading')).toHaveText('Findings');
  await expect(figure('note.md').getByAltText('A dot')).toHaveJSProperty('naturalWidth', 7);
  await expect(figure('note.md')).toContainText('[Image: Lost]');
  await expect(figure('raw.csv').locator('pre')).toHaveText('a,b\n1,2');
  await figure('tree.yaml').getByRole('button', { name: 'Citrus' }).click();
  await expect(figure('tree.yaml')).toContainText('Lime');
  await expect(figure('chart.yaml').getByRole('img', { name: 'bar chart' })).toContainText('South');
  await expect(figure('wrong.yaml')).toContainText('chart.chartType: Expected one of');
  const download = page.waitForEvent('download');
  await figure('model.bin').getByRole('link').click();
  expect(await readFile(await (await download).path(), 'utf8')).toBe('bytes\n');
});

test('Markdown and HTML outputs reach neither the app nor another host', async ({ page, open }) => {
  const asked: unknown[] = [];
  const host = createServer((request, response) => response.end(String(asked.push(request.url))));
  await new Promise<void>((resolve) => host.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(host.address() as AddressInfo).port}/pixel.png`;
  await open(
    PATH,
    pageOf(
      writing({
        'note.md': `![pixel](${url})\n\n<img src="${url}">\n\n[link](javascript:void(0))`,
        'page.html': `<img src="${url}"><p></p><script>onload = () => {
      const say = (text) => (document.querySelector('p').textContent = text);
      try { say(parent.document.title) } catch { say('kept out') } }</script>`,
      }),
    ),
  );
  await runToEnd(blockAt(page));
  const note = page.getByRole('figure', { name: 'note.md' }).locator('.shown-markdown');
  await expect(note).toContainText('[Image: pixel]');
  await expect(note.locator('img, a')).toHaveCount(0);
  await expect(page.frameLocator('iframe').locator('p')).toHaveText('kept out');
  host.close();
  expect(asked).toEqual([]);
});

test('a Markdown output typesets its maths, and leaves prices alone', async ({ page, open }) => {
  await open(PATH, pageOf(writing({ 'sum.md': 'Pay $5 or $10 for $x^2$.\n\n$$\\int x$$' })));
  await runToEnd(blockAt(page));
  const shown = page.locator('.shown-markdown');
  await expect(shown.locator('.katex')).toHaveCount(2);
  await expect(shown.locator('.katex-display')).toHaveCount(1);
  await expect(shown).toContainText('Pay $5 or $10 for');
});

test('an overwritten picture changes in every tab', async ({ page, open, owner, otherBrowser }) => {
  const script = `[ -e dot.svg ] && fill=green || fill=red
echo "<svg xmlns='http://www.w3.org/2000/svg'><circle cx='9' cy='9' r='9' fill='$fill'/></svg>" > dot.svg`;
  await open(PATH, pageOf(block('bash', script, { task: { output: 'dot.svg' } })));
  const other = await otherBrowser(owner);
  await other.goto(page.url());
  for (const colour of ['red', 'green']) {
    await button(page, 'Run').click();
    for (const tab of [page, other])
      await expect(tab.frameLocator('iframe').locator('circle')).toHaveAttribute('fill', colour);
  }
});

test('a fixed output list replaces what the run declares', async ({ page, open }) => {
  const output = [{ path: 'b.txt', uri: 'vance-workspace:/work/b.txt', title: 'Chosen' }];
  await open(
    PATH,
    pageOf(block('bash', 'echo a > a.txt; echo run >> b.txt', { output, task: { output: 'a.txt' } })),
  );
  for (const text of ['run', 'run run']) {
    await button(page, 'Run').click();
    await expect(page.getByRole('figure', { name: 'Chosen' }).locator('pre')).toHaveText(text);
  }
  await expect(page.getByRole('figure')).toHaveCount(1);
});

test("a table's cells keep their spaces, on one line", async ({ page, open }) => {
  await open(
    PATH,
    pageOf(writing({ 'a.jsonl as records': JSON.stringify({ name: '  a   b', note: 'c\nd' }) })),
  );
  await button(page, 'Run').click();
  await expect.poll(() => page.getByRole('cell').allInnerTexts()).toEqual(['  a   b', 'c d']);
});

test('a table of a million rows pages, sorts, searches and downloads', async ({ page, open }) => {
  const script = `{ echo n,note; seq 999999 | sed 's/$/,row/'; echo 1000000,=1+1; } > big.csv`;
  await open(
    PATH,
    pageOf(block('bash', script, { task: { outputs: [{ path: 'big.csv', as: 'records' }] } })),
  );
  await button(page, 'Run').click();
  const first = page.getByRole('cell').first();
  await expect(first).toHaveText('1');
  await expect(page.getByText('1–10 of 1,000,000 rows')).toBeVisible();
  await button(page, 'Next page').click();
  await expect(first).toHaveText('11');
  await button(page, 'n number').click();
  await button(page, 'n number').click();
  await expect(first).toHaveText('1000000');
  await page.getByRole('searchbox', { name: 'Search big.csv' }).fill('100000');
  await expect(page.getByRole('cell')).toHaveText(['1000000', '=1+1', '100000', 'row']);
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download these rows as CSV' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toBe(
    `\uFEFFn,note\r\n1000000,"'=1+1"\r\n100000,row\r\n`,
  );
});

test('a CSV document shows its edits in the table, and keeps the bytes around them', async ({
  page,
  open,
  owner,
}) => {
  await open('towns.csv', '\uFEFFtown;zip\r\nKöln;01234\r\n');
  await expect(page.getByRole('cell')).toHaveText(['Köln', '01234']);
  await page.getByRole('tab', { name: 'Edit' }).click();
  await page.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('Ulm;89073');
  await page.getByRole('tab', { name: 'View' }).click();
  await expect(page.getByRole('cell')).toHaveText(['Köln', '01234', 'Ulm', '89073']);
  expect(await owner.read('towns.csv')).toBe('\uFEFFtown;zip\r\nKöln;01234\r\nUlm;89073');
});
