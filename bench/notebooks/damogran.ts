import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { documentUrl } from '@/lib/documents/url';
import { packagePath } from '@/server/package-root';
import { PASSWORD } from '@/tests/client';
import { block, manifest, page as pageOf } from '@/tests/pages';
import { startServerProcess } from '@/tests/server-process';
import type { Cell, Notebook } from './types';

/** Each notebook has a workspace of its own, so that none finds an interpreter that another one warmed. */
export function pageText(name: string, cells: Cell[], variables: boolean): string {
  const blocks = cells.map((cell) =>
    typeof cell === 'string' ? block('python', cell, { workspace: { name } }) : cell.markdown,
  );
  return pageOf(`---\ntitle: ${name}\nvariables: ${variables}\n---`, ...blocks);
}

export async function startDamogran(python: string, variables: boolean): Promise<Notebook> {
  const server = await startServerProcess({ DAMOGRAN_PYTHON: python });
  const me = await server.addPerson('owner', true);
  const pathOf = (name: string) => `${name}.workpage.md`;
  const texts = new Map<string, string>();

  return {
    pid: server.pid(),
    output: '[role=log]',
    async store(name, cells) {
      texts.set(name, pageText(name, cells, variables));
      await me.write(pathOf(name), texts.get(name) ?? '');
    },
    async signIn(context) {
      const data = { email: me.email, password: PASSWORD };
      await context.request.post(`${server.url}/api/auth/sign-in/email`, {
        data,
        headers: { origin: server.url },
      });
    },
    url: (name) => server.url + documentUrl(me.projectId, pathOf(name)),
    editors: (page) => page.locator('[data-testid=compose-block] .code-pane'),
    ready: async () => {},
    async switchTo(page, name) {
      await page.getByRole('link', { name, exact: true }).click();
      await page.waitForFunction((title) => document.title.startsWith(title), name);
    },
    async prepareRunAll(page) {
      await page.getByTestId('compose-block').last().getByRole('button', { name: 'More actions' }).click();
      const item = page.getByRole('menuitem', { name: 'Run All Until' });
      await item.waitFor();
      return () => item.click();
    },
    async connect() {
      let stored: string | undefined;
      return {
        close() {},
        async run(code) {
          if (!variables) return (await me.runYaml(manifest('python', code))).tasks[0].log;
          // Variables belong to a page, so here the code is a stored block.
          if (stored !== code) await me.write(pathOf('console'), pageText('console', [code], true));
          stored = code;
          return (await me.runBlock(pathOf('console'))).tasks[0].log;
        },
      };
    },
    async runFromCommandLine(name) {
      const file = join(server.dataDir, pathOf(name));
      writeFileSync(file, texts.get(name) ?? '');
      const args = [packagePath('bin/damogran.js'), 'run', file, '--root', server.dataDir];
      const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env: server.env });
      return stdout + stderr;
    },
    tidy: async () => {},
    stop: server.close,
  };
}
