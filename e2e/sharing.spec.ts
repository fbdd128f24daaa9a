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
  await expect(dialog(page).getByText('Editor invitation')).toBeVisible();

  const guest = await otherBrowser();
  await guest.goto(link);
  await guest.getByLabel('Name').fill('Guest');
  await guest.getByLabel('Email').fill(`${owner.projectId}@example.com`);
  await guest.getByLabel('Password').fill(PASSWORD);
  await button(guest, 'Create account and join').click();
  await expect(sidebar(guest).getByRole('link')).toHaveText(['a']);
  await expect(dialog(page).getByText('Editor invitation')).toBeHidden();
  await button(page, 'Close').click();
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
  await guest.getByRole('link', { name: 'Open your workbooks' }).click();
  await expect(guest.getByRole('heading', { name: 'No workbooks yet' })).toBeVisible();
});

test('an owner is asked before giving up their own role', async ({ owner, server, otherBrowser }) => {
  const url = await addWorkbook(owner, { 'a.workpage.md': 'Ebb\n' });
  const second = await server.addPerson('second');
  await owner.share(second.email, 'owner', 'tides');
  const tab = await otherBrowser(second);
  await tab.goto(url);
  await button(tab, 'Share').click();
  await dialog(tab)
    .getByRole('button', { name: /^Remove / })
    .click();
  await button(tab, 'Cancel').click();
  await tab.getByLabel('Email of an account').fill(second.email);
  await button(tab, 'Add').click();
  await expect(dialog(tab)).toContainText('has a higher role already');
  await dialog(tab)
    .getByLabel(/^Role of /)
    .selectOption('viewer');
  await button(tab, 'Lower my role').click();
  await expect(tab.getByText('Read-only')).toBeVisible();
  await expect(dialog(tab)).toBeHidden();
});

test('a public link lets anybody read until it is switched off', async ({ page, owner, otherBrowser }) => {
  await page.goto(await addWorkbook(owner, { 'a.workpage.md': 'Ebb\n' }));
  await button(page, 'Share').click();
  await page.getByRole('tab', { name: 'Public link' }).click();
  await expect(dialog(page).getByRole('switch')).not.toBeChecked();
  await dialog(page).getByRole('switch').click();

  const reader = await otherBrowser();
  const address = await page.getByLabel('Public address').inputValue();
  await reader.goto(address);
  await expect(content(reader)).toHaveText('Ebb');
  await expect(reader.getByText('Read-only')).toBeVisible();
  await expect(button(reader, 'Share')).toBeHidden();

  await dialog(page).getByRole('switch').click();
  await expect(reader.getByRole('heading', { name: 'You no longer have access' })).toBeVisible();
  await reader.goto(address);
  await expect(reader.getByRole('heading', { name: 'This link does not work' })).toBeVisible();
});
