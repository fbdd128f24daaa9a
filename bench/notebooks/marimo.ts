import { randomUUID } from 'node:crypto';
import { on } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { WebSocket } from 'ws';
import { peerSite } from './peer-process';
import type { Cell, Notebook } from './types';

function marimoFile(cells: Cell[]): string {
  const hasProse = cells.some((cell) => typeof cell !== 'string');
  const functions = [...cells, ...(hasProse ? ['import marimo as mo'] : [])].map((cell) => {
    const [options, code] =
      typeof cell === 'string' ? ['', cell] : ['(hide_code=True)', `mo.md(r"""\n${cell.markdown}\n""")`];
    return `@app.cell${options}\ndef _():\n${`${code}\nreturn`.replace(/^/gm, '    ')}`;
  });
  return [
    'import marimo\napp = marimo.App()',
    ...functions,
    'if __name__ == "__main__":\n    app.run()\n',
  ].join('\n\n');
}

export async function startMarimo(python: string): Promise<Notebook> {
  const site = await peerSite(python);
  const { token } = site;
  site.write('.config/marimo/marimo.toml', '');
  const flags = ['--skip-update-check', '--headless', '--no-skew-protection', '--token-password', token];
  const post = (path: string, body: object, session = '') =>
    fetch(`${site.url}/api${path}`, {
      method: 'POST',
      headers: {
        authorization: `Basic ${btoa(`bench:${token}`)}`,
        'content-type': 'application/json',
        'marimo-session-id': session,
      },
      body: JSON.stringify(body),
    });
  const url = (name: string) => `${site.url}/?file=${name}.py&access_token=${token}`;
  const editors = (page: Page) => page.locator('.marimo-cell .cm-content').filter({ visible: true });
  const store = async (name: string, cells: Cell[]) => site.write(`notebooks/${name}.py`, marimoFile(cells));

  return {
    ...(await site.serve(
      'marimo',
      ['-y', 'edit', '--host', '127.0.0.1', '--port', `${site.port}`, ...flags],
      '/health',
    )),
    output: '[data-testid=console-output-area]',
    url,
    editors,
    store,
    // marimo shows its editors only once its interpreter has answered.
    ready: async () => {},
    switchTo: async (page, name) => void (await page.goto(url(name), { waitUntil: 'commit' })),
    async prepareRunAll(page) {
      await page.getByTestId('notebook-menu-dropdown').click();
      await page.getByText('Restart kernel').click();
      const restart = page.getByRole('button', { name: /^(Confirm )?Restart$/ });
      await restart.waitFor();
      return async () => {
        await Promise.all([page.waitForEvent('load'), restart.click()]);
        await editors(page).first().waitFor();
        await page.getByTestId('run-button').last().click();
      };
    },
    async connect() {
      await store('console', ['']);
      const session = `s_${randomUUID().slice(0, 6)}`;
      const socket = new WebSocket(
        `${site.url.replace('http', 'ws')}/ws?session_id=${session}&file=console.py&access_token=${token}`,
      );
      const messages = on(socket, 'message');
      const next = async () => JSON.parse((await messages.next()).value[0]);
      let greeting = await next();
      while (greeting.op !== 'kernel-ready') greeting = await next();
      return {
        close: () => socket.close(),
        async run(code) {
          const sent = post('/kernel/run', { cellIds: greeting.data.cell_ids, codes: [code] }, session);
          let [printed, completed] = ['', false];
          while (!completed || !printed) {
            const { op, data } = await next();
            completed ||= op === 'completed-run';
            if (op === 'cell-op')
              printed += [data.console ?? []]
                .flat()
                .map((piece) => piece.data)
                .join('');
          }
          await sent;
          return printed;
        },
      };
    },
    async runFromCommandLine(name) {
      await site.run('marimo', ['export', 'html', `${name}.py`, '--force', '--output', 'result.html']);
      return readFileSync(join(site.cwd, 'result.html'), 'utf8');
    },
    async tidy() {
      for (const { sessionId } of (await (await post('/home/running_notebooks', {})).json()).files) {
        await post('/home/shutdown_session', { sessionId });
      }
    },
  };
}
