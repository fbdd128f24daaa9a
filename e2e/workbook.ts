import type { Page } from '@playwright/test';
import { documentUrl } from '@/lib/documents/url';
import type { Account } from '@/tests/server-process';
import { button } from './blocks';

export const sidebar = (page: Page) => page.getByRole('navigation', { name: 'Documents' });
export const content = (page: Page) => page.getByRole('textbox', { name: 'Page content' });
export const dialog = (page: Page) => page.getByRole('dialog');

/** Stores the workbook "Tides" in the folder `tides`, and gives its address. */
export async function addWorkbook(owner: Account, documents: Record<string, string>) {
  await owner.write('tides/_app.yaml', 'title: Tides\n');
  for (const [path, text] of Object.entries(documents)) await owner.write(`tides/${path}`, text);
  return documentUrl(owner.projectId, 'tides');
}

export async function chooseFor(page: Page, label: string, action: string) {
  await button(page, `Actions for ${label}`).click();
  await page.getByRole('menuitem', { name: action, exact: true }).click();
}

export async function typeAtEnd(page: Page, text: string) {
  await page.getByTestId('page-end').click();
  await page.keyboard.type(text);
}
