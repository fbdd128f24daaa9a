import { PASSWORD } from '@/tests/client';
import { block } from '@/tests/pages';
import { button } from './blocks';
import { expect, test } from './fixtures';
import { addWorkbook, content, dialog } from './workbook';

test('after a reset by the admin, a person signs in, arrives where they were going, and changes the password', async ({
  page,
  owner,
  server,
  otherBrowser,
}) => {
  const url = await addWorkbook(owner, { 'a.workpage.md': 'Ebb\n' });
  const reader = await server.addPerson('reader');
  await owner.share(reader.email, 'viewer', 'tides');
  await page.goto('/settings/people');
  await page.getByRole('listitem').filter({ hasText: reader.email }).getByRole('button').click();
  await page.getByLabel('New password').fill('set by the admin');
  await button(dialog(page), 'Reset password').click();
  await expect(dialog(page)).toBeHidden();

  const tab = await otherBrowser();
  async function signIn(password: string) {
    await tab.getByLabel('Email').fill(reader.email);
    await tab.getByLabel('Password').fill(password);
    await button(tab, 'Sign in').click();
  }
  await tab.goto(url);
  await signIn(PASSWORD);
  await expect(tab.getByText('Invalid email or password')).toBeVisible();
  await signIn('set by the admin');
  await expect(content(tab)).toHaveText('Ebb');

  await tab.goto('/settings');
  await tab.getByLabel('Current password').fill('a bad guess');
  await tab.getByLabel('New password').fill('chosen by me');
  await button(tab, 'Change password').click();
  await expect(tab.getByText('The current password is wrong.')).toBeVisible();
  await tab.getByLabel('Current password').fill('set by the admin');
  await button(tab, 'Change password').click();
  await expect(tab.getByText('Your password is changed.')).toBeVisible();
  await expect(tab.getByRole('link', { name: 'People' })).toBeHidden();
  await tab.getByRole('button', { name: 'Account:' }).click();
  await tab.getByRole('menuitem', { name: 'Sign out' }).click();
  await signIn('chosen by me');
  await expect(tab.getByRole('region', { name: 'Shared with me' })).toContainText('Tides');
});

test('a token works until it is revoked', async ({ page, owner, server }) => {
  await page.goto('/settings/tokens');
  await page.getByLabel('What it is for').fill(owner.projectId);
  await button(page, 'Create token').click();
  const headers = { authorization: `Bearer ${await page.getByLabel('New token').inputValue()}` };
  const works = async () =>
    (
      await fetch(`${server.url}/api/trpc/projects.list`, { headers }).then((response) => response.text())
    ).includes(owner.projectId);
  expect(await works()).toBe(true);
  await page.getByRole('listitem').filter({ hasText: owner.projectId }).getByRole('button').click();
  await button(dialog(page), 'Revoke').click();
  await expect.poll(works).toBe(false);
});

test('a workbook’s secret reaches its blocks and is never shown again', async ({ page, owner }) => {
  const job = block('bash', 'printf %s "$KEY" | wc -c', { task: { secrets: { KEY: 'harbour-key' } } });
  await page.goto(await addWorkbook(owner, { 'a.workpage.md': job }));
  await button(page, 'Menu of Tides').click();
  await page.getByRole('menuitem', { name: 'Secrets' }).click();
  await page.getByLabel('Name', { exact: true }).fill('harbour-key');
  await page.getByLabel('Value').fill('twelve-chars');
  await button(page, 'Save secret').click();
  await expect(page.getByRole('list', { name: 'Secrets' })).toContainText('harbour-key');
  await expect(page.getByLabel('Value')).toHaveValue('');
  expect(await owner.trpc.secrets.list.query({ projectId: owner.projectId })).toEqual([]);
  expect((await owner.runBlock('tides/a.workpage.md', { block: 1 })).tasks[0].log.trim()).toBe('12');
});

test('the theme follows the system until one is chosen', async ({ page, owner: _ }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('/');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await page.emulateMedia({ media: 'print' });
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'light');
  await page.emulateMedia({ media: null });
  await page.getByRole('button', { name: 'Account:' }).click();
  await page.getByRole('menuitemradio', { name: 'Light' }).click();
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
});
