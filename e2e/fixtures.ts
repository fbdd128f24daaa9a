import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type Page,
} from '@playwright/test';
import { documentUrl } from '@/lib/documents/url';
import { PASSWORD } from '@/tests/client';
import { type Account, type ServerProcess, startServerProcess } from '@/tests/server-process';

export { expect };

export async function signIn(
  context: BrowserContext,
  server: ServerProcess,
  { email }: Pick<Account, 'email'>,
) {
  const response = await context.request.post(`${server.url}/api/auth/sign-in/email`, {
    data: { email, password: PASSWORD },
    headers: { origin: server.url },
  });
  expect(response.status()).toBe(200);
}

interface Fixtures {
  /** An account in a project that is new for this test. `page` is signed in to it. */
  owner: Account;
  /** Another account, which may edit that project. */
  editor: Account;
  /** Stores a document in the owner's project and opens it. */
  open(path: string, text: string): Promise<void>;
  /** A tab in a browser of its own, signed in to the account if one is given. */
  otherBrowser(account?: Account, options?: BrowserContextOptions): Promise<Page>;
}

interface WorkerFixtures {
  /** One for all tests of a worker. A test may restart it. */
  server: ServerProcess;
  /** The server's first account, an admin. */
  firstAccount: Account;
}

export const test = base.extend<Fixtures, WorkerFixtures>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServerProcess();
      await use(server);
      await server.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  firstAccount: [async ({ server }, use) => use(await server.addPerson('owner', true)), { scope: 'worker' }],
  baseURL: ({ server }, use) => use(server.url),

  async owner({ server, firstAccount, context }, use) {
    await signIn(context, server, firstAccount);
    const projectId = await firstAccount.trpc.projects.create.mutate({ name: 'Test project' });
    await use({ ...firstAccount, ...firstAccount.in(projectId) });
  },

  async editor({ server, owner }, use) {
    const editor = await server.addPerson('editor');
    await owner.share(editor.email, 'editor');
    await use(editor);
  },

  open: ({ owner, page }, use) =>
    use(async (path, text) => {
      await owner.write(path, text);
      await page.goto(documentUrl(owner.projectId, path));
    }),

  async otherBrowser({ browser, server }, use) {
    const contexts: BrowserContext[] = [];
    await use(async (account, options) => {
      const context = await browser.newContext({ baseURL: server.url, ...options });
      contexts.push(context);
      if (account) await signIn(context, server, account);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
  },
});
