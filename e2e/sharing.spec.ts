import { PASSWORD } from '@/tests/client';
import { block } from '@/tests/pages';
import { blockAt, button, openEditor } from './blocks';
import { expect, test } from './fixtures';
import { addWorkbook, content, dialog, sidebar } from './workbook';

test('two people: invite, type in one script at once, run, watch, revoke', async ({
  page,
  owner,
  otherBrowser,
}) => {
  await owner.write('payroll.workpage.md', 'Not for guests\n');
  const script = 'echo first\nsleep 2\necho last';
  await page.goto(await addWorkbook(owner, { 'a.workpage.md': `${block('bash', script)}\n` }));
  await button(page, 'Share').click();
  await button(page, 'Create link').click();
  const link = await page.getByLabel('Invitation link').inputValue();
  await button(page, 'Close').click();

  const guest = await otherBrowser();
  await guest.goto(link);
  await guest.getByLabel('Name').fill('Guest');
  await guest.getByLabel('Email').fill(`${owner.projectId}@example.com`);
  await guest.getByLabel('Password').fill(PASSWORD);
  await button(guest, 'Create account and join').click();
  await expect(sidebar(guest).getByRole('link')).toHaveText(['a']);
  await expect(page.getByRole('list', { name: 'People here' }).getByLabel('Guest')).toBeVisible();

  await Promise.all([page, guest].map((tab) => openEditor(blockAt(tab))));
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.press('End');
  await guest.keyboard.press('ControlOrMeta+End');
  await Promise.all([page.keyboard.type('-by-owner'), guest.keyboard.type('-by-guest')]);
  await expect
    .poll(() => owner.read('tides/a.workpage.md'))
    .toMatch(/echo first-by-owner\s+sleep 2\s+echo last-by-guest/);

  await button(blockAt(guest), 'Run').click();
  for (const tab of [page, guest])
    await expect(blockAt(tab).getByRole('log')).toContainText(/first-by-owner\s*last-by-guest/);
  await expect(blockAt(page)).toContainText('Guest');

  await button(page, 'Share').click();
  await page.getByLabel('Role of Guest').selectOption('viewer');
  await expect(guest.getByText('Read-only')).toBeVisible();
  await expect(button(guest, 'New document')).toBeHidden();
  await button(page, 'Remove Guest').click();
  await expect(guest.getByRole('heading', { name: 'You no longer have access' })).toBeVisible();
  await expect(guest.getByText('by-owner')).toHaveCount(0);

  await guest.goto(link);
  await expect(guest.getByRole('heading', { name: 'This invitation does not work' })).toBeVisible();
});

test('a public link lets anybody read until it is switched off', async ({ page, owner, otherBrowser }) => {
  await page.goto(await addWorkbook(owner, { 'a.workpage.md': 'Ebb\n' }));
  await button(page, 'Share').click();
  await page.getByRole('tab', { name: 'Public link' }).click();
  await expect(dialog(page).getByRole('switch')).not.toBeChecked();
  await dialog(page).getByRole('switch').click();

  const reader = await otherBrowser();
  await reader.goto(await page.getByLabel('Public address').inputValue());
  await expect(content(reader)).toHaveText('Ebb');
  await expect(reader.getByText('Read-only')).toBeVisible();
  await expect(button(reader, 'Share')).toBeHidden();

  await dialog(page).getByRole('switch').click();
  await expect(reader.getByRole('heading', { name: 'You no longer have access' })).toBeVisible();
});
