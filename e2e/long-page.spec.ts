import { block, page as pageOf } from '@/tests/pages';
import { blockAt } from './blocks';
import { expect, test } from './fixtures';
import { PATH, prose } from './prose';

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
