import { expect, test } from '@playwright/test';
import { PASSWORD } from '@/tests/client';
import { startServerProcess } from '@/tests/server-process';
import { blockAt, button, chooseAction } from './blocks';
import { prose, saveMark, slash } from './prose';
import { sidebar } from './workbook';

const WRITE_CSV = `rows = ["port,tonnes", "Brest,12", "Cork,40", "Brest,30", "Aveiro,7", "Cork,5"]
open("cargo.csv", "w").write("\\n".join(rows) + "\\n")
print("wrote", len(rows) - 1, "rows")`;

const SUM_AND_SORT = `workspace: {name: welcome}
tasks:
  - type: exec
    command: |
      awk -F, 'NR > 1 {sum[$1] += $2} END {for (port in sum) print port "," sum[port]}' cargo.csv | sort -t, -k2 -nr > totals.txt
      echo summed
    output: totals.txt`;

test('a newcomer writes a page, runs its blocks, and finds it all again after a restart', async ({
  page,
  context,
}) => {
  const server = await startServerProcess();
  try {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    const pasteCode = async (code: string) => {
      await page.evaluate((text) => navigator.clipboard.writeText(text), code);
      await page.keyboard.press('Control+a');
      await page.keyboard.press('Control+v');
    };
    await expect.poll(server.printed).toContain('/setup?token=');
    await page.goto(/http\S+token=\S+/.exec(server.printed())![0]);
    await page.getByLabel('Name').fill('Owner');
    await page.getByLabel('Email').fill('owner@example.com');
    await page.getByLabel('Password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('textbox', { name: 'Page title' })).toHaveValue('Welcome to Damogran');
    await expect(sidebar(page)).toContainText('Sales report');
    await expect(prose(page)).toContainText('Run a block');

    const given = await page.getByTestId('compose-block').count();
    const [python, compose] = [blockAt(page, given), blockAt(page, given + 1)];
    await page.getByTestId('page-end').click();
    await slash(page, 'compose-python');
    await expect(python.locator('.monaco-editor textarea:focus')).toBeAttached();
    await pasteCode(WRITE_CSV);
    await page.keyboard.press('Shift+Enter');
    await expect(python.getByRole('log')).toHaveText('wrote 5 rows');

    await slash(page, 'compose');
    await expect(compose.locator('.monaco-editor textarea:focus')).toBeAttached();
    await pasteCode(SUM_AND_SORT);
    await chooseAction(compose, 'Run All Until');
    const results = async () => {
      await expect(compose.getByRole('figure', { name: 'totals.txt' })).toContainText(
        'Cork,45\nBrest,42\nAveiro,7',
      );
      await expect(compose.getByRole('log')).toHaveText('summed');
      await expect(python.getByRole('log')).toHaveText('wrote 5 rows');
      await expect(blockAt(page, 1).getByRole('log')).toHaveText('The largest is 47');
    };
    await results();
    await expect(saveMark(page)).toHaveText('Saved');

    await server.restart();
    expect(server.printed()).not.toContain('token=');
    await page.reload();
    await expect(python).toContainText('open("cargo.csv", "w")');
    await compose.scrollIntoViewIfNeeded();
    await results();
    await expect(button(compose, 'Run')).toBeEnabled();
  } finally {
    await server.close();
  }
});
