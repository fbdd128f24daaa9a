import { block, page as pageOf } from '@/tests/pages';
import { blockAt, button } from './blocks';
import { expect, test } from './fixtures';
import { addWorkbook, dialog } from './workbook';

test('a page is verified, goes out of date, and is resumed after a killed server', async ({
  page,
  owner,
  server,
  open,
}) => {
  await addWorkbook(owner, { 'height.txt': 'low\n' });
  const hangsOnce =
    'if grep -q high copy.txt && mkdir once 2>&-; then echo wait$((1+1)); sleep 600; fi; cat copy.txt count';
  await open(
    'tides/check.workpage.md',
    pageOf(
      '---\ntitle: Tide check\n---',
      block('bash', 'cp in.txt copy.txt; echo ran >> count', {
        title: 'Copy',
        import: [{ from: 'vance:height.txt', to: 'in.txt' }],
      }),
      block('bash', hangsOnce, { title: 'Read', gate: true }),
    ),
  );
  const badge = page.getByTestId('verdict');
  await expect(blockAt(page)).toBeVisible();
  await expect(badge).toHaveCount(0);
  await button(page, 'Document actions').click();
  await page.getByRole('menuitem', { name: 'Verified run' }).click();
  await expect(badge).toHaveText('Verified');

  await owner.write('tides/height.txt', 'high\n');
  await expect(badge).toContainText('Out of date');
  await badge.click();
  await expect(dialog(page)).toContainText('The imported document tides/height.txt was changed.');
  await button(dialog(page), 'Run again').click();
  await expect(blockAt(page, 1)).toContainText('wait2');

  await server.restart('SIGKILL');
  await expect(badge).toContainText('Incomplete', { timeout: 20_000 });
  await expect(dialog(page)).toContainText('The gate Block 2 (Read) has not passed.');
  await button(dialog(page), 'Resume').click();
  await expect(badge).toHaveText('Verified');
  await expect(dialog(page).getByRole('region', { name: 'Gates' }).locator('pre')).toHaveText('high ran ran');
});
