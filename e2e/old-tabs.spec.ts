import { readFileSync } from 'node:fs';
import { HocuspocusProvider } from '@hocuspocus/provider';
import WebSocket from 'ws';
import * as Y from 'yjs';
import { treeOf } from '@/lib/live/layout';
import { handshake } from '@/lib/live/protocol';
import { openDatabase } from '@/server/db';
import { block, page as pageOf } from '@/tests/pages';
import { expect, test } from './fixtures';
import { append, cable, PATH, prose, saveMark, stored, visit } from './prose';

test('tabs that outlive the server neither double nor empty a page', async ({
  page,
  open,
  owner,
  server,
  otherBrowser,
}) => {
  const rebuilt = 'tides.workpage.md';
  const text = pageOf('Tide table', block('bash', 'echo high'));
  await owner.write(rebuilt, text.replace(' table', ''));
  const stale = await otherBrowser(owner);
  await visit(stale, owner, rebuilt);
  await append(stale, 'Tide', ' table');
  await stored(owner, rebuilt).toBe(text);
  const sleeper = await cable(page);
  await open(PATH, pageOf('1', '2', '3', '4', '5'));
  await expect(saveMark(page)).toHaveText('Saved');
  await sleeper.pull();

  await server.stop();
  await append(stale, 'Tide table', ' for May');
  const db = await openDatabase({ dataDir: server.dataDir });
  await db.document.updateMany({
    where: { projectId: owner.projectId, path: rebuilt },
    data: { state: null },
  });
  await db.$disconnect();
  await server.start();

  const download = stale.waitForEvent('download');
  await stale.getByRole('button', { name: 'Download my text' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('Tide table for May');
  await expect(prose(stale).locator('> p')).toHaveText(['Tide table']);
  await expect(stale.getByTestId('compose-block')).toHaveCount(1);
  await append(stale, 'Tide table', 's');
  await stored(owner, rebuilt).toBe(text.replace('table', 'tables'));

  await visit(stale, owner);
  await append(stale, '5', '\n6');
  await stored(owner).toBe(pageOf('1', '2', '3', '4', '5', '6'));
  sleeper.plug();
  await expect(prose(page).locator('> p')).toHaveText([...'123456']);
  expect(await owner.read(PATH)).toBe(pageOf('1', '2', '3', '4', '5', '6'));
});

test('a block that this editor does not know is kept, and the tab asks for a reload', async ({
  page,
  open,
  owner,
  server,
}) => {
  await open(PATH, '## Heading\n');
  await expect(saveMark(page)).toHaveText('Saved');
  const { id } = await owner.trpc.documents.open.query({ projectId: owner.projectId, path: PATH });
  const doc = new Y.Doc();
  const options = {
    url: `${server.url.replace('http', 'ws')}/collab`,
    WebSocketPolyfill: class extends WebSocket {
      constructor(url: string) {
        super(url, { headers: owner.headers });
      }
    },
  };
  const newer = new HocuspocusProvider({ ...options, name: id, document: doc, token: handshake(doc) });
  try {
    await expect.poll(() => newer.isSynced).toBe(true);
    treeOf(doc).push([new Y.XmlElement('hologram')]);
    await expect(page.getByRole('button', { name: 'Reload' })).toBeVisible();
    await append(page, 'Heading', ' edited');
    await expect(prose(page)).toHaveText('Heading');
    expect(treeOf(doc).length).toBe(2);
  } finally {
    newer.destroy();
  }
});
