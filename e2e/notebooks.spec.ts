import { pathToFileURL } from 'node:url';
import { blockAt, button, runToEnd } from './blocks';
import { expect, test } from './fixtures';

const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="60"><circle cx="30" cy="30" r="25" fill="teal"/></svg>';
const TABLE = '<table><tr><th>port</th><td>Hull</td></tr></table><script>document.title = "ran"</script>';
const code = (source: string, ...outputs: object[]) => ({ cell_type: 'code', source, outputs });
const notebook = JSON.stringify({
  nbformat: 4,
  cells: [
    {
      cell_type: 'markdown',
      source: '# Tides\n\nThe height is $h^2$.\n\n![Moon](attachment:m.svg)',
      attachments: { 'm.svg': { 'image/svg+xml': btoa(SVG) } },
    },
    code('%load_ext sql\nheight = 6\nprint("high water")', {
      output_type: 'stream',
      name: 'stdout',
      text: 'from Jupyter\n',
    }),
    code('height * 7', { output_type: 'display_data', data: { 'text/html': TABLE } }),
    code('table', { output_type: 'display_data', data: { 'text/html': TABLE } }),
    code('{}[1]', { output_type: 'error', ename: 'KeyError', evalue: '1', traceback: ['KeyError: 1'] }),
  ],
});

test('a notebook is imported, run and exported', async ({ page, open, otherBrowser }, info) => {
  await open('start.workpage.md', 'Start\n');
  await button(page, 'Import notebook').click();
  const choose = (text: string) =>
    page
      .getByLabel('Notebooks or Markdown files')
      .setInputFiles({ name: 'tides.ipynb', mimeType: '', buffer: Buffer.from(text) });
  await choose('{"cells": [');
  await button(page, 'Import').click();
  await expect(page.getByRole('dialog')).toContainText('This is not a notebook');
  await choose(notebook);
  await button(page, 'Import').click();

  await expect(blockAt(page, 0).getByRole('log')).toHaveText('from Jupyter');
  await expect(page.getByRole('img', { name: 'Moon' })).toHaveJSProperty('naturalWidth', 120);
  await expect(blockAt(page, 1).frameLocator('iframe').getByRole('cell')).toHaveText('Hull');
  await runToEnd(blockAt(page, 0));
  await runToEnd(blockAt(page, 1));
  await expect(blockAt(page, 1).getByRole('log')).toHaveText('42');
  await blockAt(page, 3).scrollIntoViewIfNeeded();
  await expect(blockAt(page, 3).getByTestId('run-result')).toContainText('KeyError: 1');

  await button(page, 'Document actions').click();
  await page.getByRole('menuitem', { name: 'Export…' }).click();
  const downloading = page.waitForEvent('download');
  await button(page, 'Download').click();
  const download = await downloading;
  const file = info.outputPath(download.suggestedFilename());
  await download.saveAs(file);

  const reader = await otherBrowser(undefined, { offline: true });
  await reader.goto(pathToFileURL(file).href);
  await expect(reader.locator('main')).toContainText(/Tides.*high water.*42.*Hull.*KeyError/s);
  await expect(reader.getByRole('img', { name: 'Moon' })).toHaveJSProperty('naturalWidth', 120);
  await expect(reader).toHaveTitle('tides');
});
