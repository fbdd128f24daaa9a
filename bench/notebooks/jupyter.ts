import { randomUUID } from 'node:crypto';
import { on, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { peerSite } from './peer-process';
import type { Cell, Interpreter, Notebook } from './types';

/** The part of JupyterLab's application object that we use inside its page. */
declare const jupyterapp: {
  commands: { execute(command: string, args?: object): Promise<unknown> };
  shell: { currentWidget?: { context?: { path: string }; sessionContext?: { kernelDisplayStatus: string } } };
};

function ipynb(cells: Cell[]): string {
  const toCell = (cell: Cell, index: number) => ({
    id: `cell-${index}`,
    metadata: {},
    ...(typeof cell === 'string'
      ? { cell_type: 'code', source: cell, outputs: [], execution_count: null }
      : { cell_type: 'markdown', source: cell.markdown }),
  });
  const kernelspec = { name: 'python3', display_name: 'Python 3', language: 'python' };
  return JSON.stringify({
    nbformat: 4,
    nbformat_minor: 5,
    metadata: { kernelspec },
    cells: cells.map(toCell),
  });
}

function kernelOn(socket: WebSocket, session: string): Interpreter {
  const messages = on(socket, 'message');
  return {
    close: () => socket.close(),
    async run(code) {
      const header = {
        msg_id: randomUUID(),
        msg_type: 'execute_request',
        session,
        username: '',
        version: '5.3',
        date: new Date(),
      };
      const content = { code, silent: false, allow_stdin: false };
      socket.send(JSON.stringify({ channel: 'shell', header, parent_header: {}, metadata: {}, content }));
      for (let printed = ''; ; ) {
        const message = JSON.parse((await messages.next()).value[0]);
        if (message.parent_header.msg_id !== header.msg_id) continue;
        if (message.header.msg_type === 'stream') printed += message.content.text;
        if (message.content.execution_state === 'idle') return printed;
      }
    },
  };
}

export async function startJupyter(python: string): Promise<Notebook> {
  const site = await peerSite(python);
  const { url, token } = site;
  const headers = { authorization: `token ${token}` };
  const localKernels = '--KernelManager.transport=ipc';
  site.write(
    '.jupyter/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings',
    JSON.stringify({ fetchNews: 'false', checkForUpdates: false }),
  );
  const flags = [
    [
      '--no-browser',
      '--allow-root',
      '--ip=127.0.0.1',
      `--port=${site.port}`,
      `--IdentityProvider.token=${token}`,
      localKernels,
    ],
    ['--LabApp.expose_app_in_browser=True', '--LabApp.extension_manager=readonly', '--LabApp.news_url='],
    ['--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate'],
  ];

  return {
    ...(await site.serve('jupyter-lab', flags.flat(), '/api')),
    output: '.jp-OutputArea-output',
    store: async (name, cells) => site.write(`notebooks/${name}.ipynb`, ipynb(cells)),
    url: (name) => `${url}/lab/workspaces/${randomUUID()}/tree/${name}.ipynb?token=${token}`,
    editors: (page) => page.locator('.jp-CodeCell .cm-content').filter({ visible: true }),
    async ready(page) {
      await page.waitForFunction(
        () => jupyterapp.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle',
      );
    },
    async switchTo(page, name) {
      await page.evaluate(
        (path) => void jupyterapp.commands.execute('docmanager:open', { path }),
        `${name}.ipynb`,
      );
      await page.waitForFunction(
        (path) => jupyterapp.shell.currentWidget?.context?.path === path,
        `${name}.ipynb`,
      );
    },
    async prepareRunAll(page) {
      await page.evaluate(() => void jupyterapp.commands.execute('notebook:restart-run-all'));
      const accept = page.locator('.jp-Dialog .jp-mod-accept');
      await accept.waitFor();
      return () => accept.click();
    },
    async connect() {
      const body = JSON.stringify({ path: randomUUID(), type: 'console', kernel: { name: 'python3' } });
      const { kernel } = await (await fetch(`${url}/api/sessions`, { method: 'POST', headers, body })).json();
      const session = randomUUID();
      const address = `${url.replace('http', 'ws')}/api/kernels/${kernel.id}/channels?session_id=${session}`;
      const socket = new WebSocket(address, { headers });
      await once(socket, 'open');
      return kernelOn(socket, session);
    },
    async runFromCommandLine(name) {
      await site.run('jupyter-nbconvert', [
        '--to=notebook',
        '--execute',
        localKernels,
        '--output=result',
        `${name}.ipynb`,
      ]);
      return readFileSync(join(site.cwd, 'result.ipynb'), 'utf8');
    },
    async tidy() {
      for (const { id } of await (await fetch(`${url}/api/sessions`, { headers })).json()) {
        await fetch(`${url}/api/sessions/${id}`, { method: 'DELETE', headers });
      }
    },
  };
}
