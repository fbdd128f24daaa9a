import { expect, test } from './fixtures';
import { PATH } from './prose';

test('a menu works by keyboard from its first opening, and buttons tell their names', async ({
  page,
  open,
}) => {
  await open(PATH, 'Start\n');
  const actions = page.getByRole('button', { name: 'Document actions' });
  const menu = page.getByRole('menu', { name: 'Document actions' });
  await actions.press('Enter');
  await expect(menu.getByRole('menuitem').first()).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(actions).toBeFocused();

  await actions.click();
  await expect(menu).toBeVisible();
  await actions.click();
  await expect(menu).toBeHidden();

  await page.getByRole('button', { name: 'Hide sidebar' }).hover();
  await expect(page.getByRole('tooltip')).toHaveText('Hide sidebar');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('tooltip')).toBeHidden();

  const addIcon = page.getByRole('button', { name: 'Add icon' });
  await addIcon.click();
  await expect(page.getByRole('dialog', { name: 'Page icon' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(addIcon).toBeFocused();
});
