import AxeBuilder from '@axe-core/playwright';
import type { Locator } from '@playwright/test';
import { button } from './blocks';
import { expect, test } from './fixtures';
import { content, dialog } from './workbook';

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the main views have no serious fault in the ${colorScheme} theme`, async ({ page, owner }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    async function check(name: string, ready: Locator) {
      await expect(ready).toBeVisible();
      const { violations } = await new AxeBuilder({ page })
        .options({ resultTypes: ['violations'] })
        .analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect
        .soft(
          serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
          name,
        )
        .toEqual([]);
    }

    await owner.trpc.apps.create.mutate({ projectId: owner.projectId, title: 'Tour', template: 'example' });
    await page.goto(`/p/${owner.projectId}/tour`);
    await check('page', content(page));
    const dialogs = [
      ['Share', page.getByRole('list', { name: 'People with access' })],
      ['Version history', dialog(page).locator('ins').first()],
      ['New document', page.getByLabel('Section')],
      ['Search', page.getByRole('option').first()],
    ] as const;
    for (const [name, ready] of dialogs) {
      await button(page, name).click();
      await check(name, ready);
      await page.keyboard.press('Escape');
      await expect(button(page, name)).toBeFocused();
    }

    await page.getByRole('link', { name: 'Home' }).click();
    await check('home', page.getByRole('region', { name: 'Mine' }));
    await page.goto('/settings/secrets');
    await check('settings', page.getByLabel('Value'));
    await page.goto('/sign-in');
    await check('sign-in', page.getByLabel('Email'));
  });
}
