import type { Locator, Page } from '@playwright/test';
import { expect } from './fixtures';

export const blockAt = (page: Page, index = 0) => page.getByTestId('compose-block').nth(index);
export const button = (within: Locator | Page, name: string) =>
  within.getByRole('button', { name, exact: true });

/** Clicks into a block's first pane, and waits until Monaco has taken over. */
export async function openEditor(block: Locator) {
  await block.getByRole('textbox').first().click();
  await expect(block.locator('.monaco-editor textarea:focus')).toBeAttached();
}

export async function runToEnd(block: Locator) {
  await button(block, 'Run').click();
  await expect(block).toContainText('Done in');
}

export async function chooseAction(block: Locator, name: string) {
  await button(block, 'More actions').click();
  await block.page().getByRole('menuitem', { name, exact: true }).click();
}
