import type { Page } from '@playwright/test';
import { documentUrl } from '@/lib/documents/url';
import { PASSWORD } from '@/tests/client';
import { newContext } from '../paint';
import type { Setting } from './types';

/** A signed-in tab with an empty cache. `show` opens a page in it and waits for its editor. */
export async function newTab({
  server,
  me,
  browser,
}: Setting): Promise<{ page: Page; show(path: string): Promise<void> }> {
  const context = await newContext(browser);
  const data = { email: me.email, password: PASSWORD };
  await context.request.post(`${server.url}/api/auth/sign-in/email`, {
    data,
    headers: { origin: server.url },
  });
  const page = await context.newPage();
  return {
    page,
    async show(path) {
      await page.goto(server.url + documentUrl(me.projectId, path), { waitUntil: 'commit' });
      await page.locator('[aria-label="Page content"]').waitFor();
    },
  };
}
