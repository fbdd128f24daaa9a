import type { Locator, Page, WebSocketRoute } from '@playwright/test';
import { documentUrl } from '@/lib/documents/url';
import type { Account } from '@/tests/server-process';
import { expect } from './fixtures';

export const PATH = 'notes.workpage.md';

export const prose = (page: Page) => page.getByRole('textbox', { name: 'Page content' });
export const saveMark = (page: Page) => page.getByRole('status', { name: 'Save state' });

export async function visit(page: Page, owner: Account, path = PATH) {
  await page.goto(documentUrl(owner.projectId, path));
  await expect(prose(page)).toBeVisible();
}

/** Puts the caret at the end of the text, and waits until the editor has seen it there. */
export async function caretAfter(text: Locator) {
  await text.click();
  await text.evaluate((element) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    let last: Node = element;
    while (walker.nextNode()) last = walker.currentNode;
    getSelection()!.collapse(last, last.textContent!.length);
    document.dispatchEvent(new Event('selectionchange'));
  });
}

/** Types at the end of the line that holds `text`. */
export async function append(page: Page, text: string, typed: string) {
  await caretAfter(prose(page).getByText(text));
  await page.keyboard.type(typed);
}

export async function slash(page: Page, name: string) {
  await page.keyboard.type(`/${name}`);
  await expect(page.getByRole('listbox', { name: 'Blocks' })).toBeVisible();
  await page.keyboard.press('Enter');
}

export function paste(page: Page, data: Record<string, string>) {
  return prose(page).evaluate((element, data) => {
    const clipboardData = new DataTransfer();
    for (const [type, value] of Object.entries(data)) clipboardData.setData(type, value);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, data);
}

export const stored = (owner: Account, path = PATH) => expect.poll(() => owner.read(path));

/** A switch for a tab's editing connection. Fit it before the page opens. */
export async function cable(page: Page) {
  let plugged = true;
  const sockets: WebSocketRoute[] = [];
  await page.routeWebSocket('**/collab', (socket) => {
    if (plugged) sockets.push(socket, socket.connectToServer());
    else void socket.close();
  });
  return {
    async pull() {
      plugged = false;
      for (const socket of sockets.splice(0)) await socket.close();
      await expect(saveMark(page)).toHaveText('Offline');
    },
    plug() {
      plugged = true;
    },
  };
}
