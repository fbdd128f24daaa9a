import which from 'which';
import { block, page as pageOf } from '@/tests/pages';
import { blockAt } from './blocks';
import { expect, test } from './fixtures';
import { append, PATH, prose, slash } from './prose';

const filler = Array.from({ length: 120 }, (_, line) => `Line ${line}`).join('\n\n');

test('blocks far down a page can be found, reached by key, and are whole when scrolled to', async ({
  page,
  open,
  owner,
}) => {
  const hidden = block('bash', 'echo $((40 + 2)) # unlisted', { title: 'The answer', showSource: false });
  await open(PATH, pageOf(block('bash', 'echo first'), filler, block('bash', 'echo second'), filler, hidden));
  await expect(page.getByTestId('compose-block')).toHaveCount(1);
  await owner.runBlock(PATH, { block: 3 });
  await expect(prose(page)).toContainText(/echo second.*The answer\s*42/s);
  await expect(prose(page)).not.toContainText('unlisted');

  await blockAt(page).getByRole('textbox').click();
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.type('echo typed; ');
  await page.keyboard.press('Control+Enter');
  await expect(blockAt(page, 1).getByRole('log')).toHaveText('typed\nsecond\n');

  await page.getByTestId('page-end').scrollIntoViewIfNeeded();
  await expect(blockAt(page, 2).getByRole('log')).toHaveText('42\n');
});

test('an R block is made from the menu, and its result is brought onto the screen', async ({
  page,
  open,
}) => {
  test.skip(!which.sync('Rscript', { nothrow: true }), 'R is not installed');
  await open(PATH, pageOf(filler));
  await append(page, 'Line 119', '\n');
  await slash(page, 'compose-r');
  await page.keyboard.insertText('cat(sprintf("row %d\\n", 1:15), sep = "")');
  await page.keyboard.press('Shift+Enter');
  await expect(page.getByRole('log')).toContainText('row 15');
  await expect(page.getByRole('log')).toBeInViewport({ ratio: 1 });
});
