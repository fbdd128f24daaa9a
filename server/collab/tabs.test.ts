import { OutgoingMessage } from '@hocuspocus/server';
import { expect, test, vi } from 'vitest';
import { Awareness } from 'y-protocols/awareness';
import * as Y from 'yjs';
import { createBlock } from '@/lib/live/blocks';
import { setField } from '@/lib/live/front-matter';
import { treeOf } from '@/lib/live/layout';
import { markdownOfPage } from '@/lib/live/markdown';
import { newBlock } from '@/lib/manifest/script-kinds';
import { bash, ID, startCollab } from '@/tests/collab';
import { until } from '@/tests/until';

test('two tabs edit prose, code and the title, and only those lines change', async () => {
  const page = (title: string, word: string, script: string) =>
    `\uFEFF---\n# mine\ntitle: ${title}\n---\n\nHeading\n=======\n\n${word}\n\n* _kept_\n\n${bash(script)}\n`.replaceAll(
      '\n',
      '\r\n',
    );
  const server = await startCollab(page('Old', 'one', 'ls'));
  const [a, b] = [await server.open('a'), await server.open('b')];
  expect(server.revisions).toEqual([]);
  expect(a.script(0).toString()).toBe('ls');
  a.prose(1).insert(3, ' two');
  b.script(0).insert(2, ' -l');
  setField(b.doc, 'title', 'New');
  await Promise.all([a.stored(), b.stored()]);
  expect(server.row.text).toBe(page('New', 'one two', 'ls -l'));
  expect(new Set(server.revisions.flatMap((revision) => revision.authorIds))).toEqual(new Set(['a', 'b']));
});

test('an edit is stored without being asked for, and undoing it restores the bytes', async () => {
  const server = await startCollab('_one_   two\n');
  const tab = await server.open('a');
  tab.prose(0).insert(9, '!');
  await until(() => expect(server.row.text).toBe('*one*   two!\n'));
  tab.prose(0).delete(9, 1);
  await tab.stored();
  expect(server.row.text).toBe('_one_   two\n');
});

test('a tab that outlives the co-editing state is turned away, and nothing doubles', async () => {
  const server = await startCollab('');
  const tab = await server.open('a');
  tab.add('Tide table');
  const node = new Y.XmlElement('compose');
  node.setAttribute('id', createBlock(tab.doc, { ...newBlock('vance-compose-bash'), script: 'date' }));
  treeOf(tab.doc).push([node]);
  await tab.stored();
  const text = `Tide table\n\n${bash('date')}\n`;
  await server.restart(() => (server.row.state = null));
  await until(() => expect(tab.refusals).toContain('epoch'));
  expect([markdownOfPage(tab.doc), markdownOfPage((await server.open('b')).doc), server.row.text]).toEqual([
    text,
    text,
    text,
  ]);
});

test('state that was stored with another text is not used', async () => {
  const server = await startCollab('old\n');
  await (await server.open('a')).offline();
  await server.restart(() => (server.row.text = 'new\n'));
  expect(markdownOfPage((await server.open('b')).doc)).toBe('new\n');
});

test('a tab that slept while the page was unloaded gets the later edits and keeps its own', async () => {
  const server = await startCollab('1\n\n2\n\n3\n\n4\n\n5\n');
  const sleeper = await server.open('a');
  await sleeper.offline();
  sleeper.prose(0).insert(1, ' asleep');
  await server.restart();
  const other = await server.open('b');
  other.add('6');
  await other.stored();
  await sleeper.online();
  await sleeper.stored();
  const text = '1 asleep\n\n2\n\n3\n\n4\n\n5\n\n6\n';
  expect([server.row.text, markdownOfPage(sleeper.doc)]).toEqual([text, text]);
});

test('new text survives when somebody else erases the old, in prose and in a script', async () => {
  const server = await startCollab(`oats\n\n${bash('oats')}\n`);
  const [a, b] = [await server.open('a'), await server.open('b')];
  await Promise.all([a.offline(), b.offline()]);
  for (const text of [a.prose(0), a.script(0)]) text.insert(4, ' and rye');
  for (const text of [b.prose(0), b.script(0)]) text.delete(0, 4);
  await Promise.all([a.online(), b.online()]);
  await until(() => {
    for (const tab of [a, b])
      expect([`${tab.prose(0)}`, `${tab.script(0)}`]).toEqual([' and rye', ' and rye']);
  });
});

test('a block that two people move at once stays single, with what a third typed into it', async () => {
  const server = await startCollab(`${bash('one')}\n\nmiddle\n\nend\n`);
  const tabs = [await server.open('a'), await server.open('b'), await server.open('c')] as const;
  tabs[0].move(0, 1);
  tabs[1].move(0, 2);
  tabs[2].script(0).insert(3, ' more');
  await Promise.all(tabs.map((tab) => tab.stored()));
  expect(server.row.text).toBe(`middle\n\n${bash('one more')}\n\nend\n`);
  await until(() => expect(tabs.map((tab) => tab.ids().length)).toEqual([1, 1, 1]));
});

test.each(['viewer', 'runner'] as const)(
  'the edits of a %s reach nobody and are never confirmed',
  async (role) => {
    const server = await startCollab(`text\n\n${bash('ls')}\n`);
    server.roles.set('guest', role);
    const [editor, guest] = [await server.open('a'), server.connect('guest')];
    await until(() => expect(guest.provider.isSynced).toBe(true));
    guest.prose(0).insert(0, 'mine ');
    guest.move(1, 0);
    await guest.offline();
    guest.online();
    editor.prose(0).insert(4, '!');
    await editor.stored();
    await until(() => expect(markdownOfPage(guest.doc)).toContain('text!'));
    await server.collab.flush(ID);
    expect(server.row.text).toBe(`text!\n\n${bash('ls')}\n`);
    expect(new Set(guest.messages.map((message) => JSON.stringify(message)))).toEqual(
      new Set([JSON.stringify({ type: 'role', role })]),
    );
  },
);

test('a changed role holds from the next message, and a lost one disconnects', async () => {
  const server = await startCollab('text\n');
  const tab = await server.open('a');
  server.roles.set('a', 'viewer');
  tab.prose(0).insert(4, ' late');
  await until(() => expect(tab.messages.at(-1)).toEqual({ type: 'role', role: 'viewer' }));
  await server.collab.flush(ID);
  expect(server.row.text).toBe('text\n');

  server.roles.set('a', 'editor');
  await server.collab.recheckAccess();
  tab.prose(0).insert(9, ' again');
  await tab.stored();
  expect(server.row.text).toBe('text late again\n');

  server.roles.set('a', null);
  await server.collab.recheckAccess();
  await server.collab.write(ID, 'b', (text) => `${text}\nsecret\n`);
  await until(() => expect(tab.messages.at(-1)).toEqual({ type: 'gone' }));
  expect(markdownOfPage(tab.doc)).not.toContain('secret');
});

test('a stranger and an editor with another schema are turned away before they get anything', async () => {
  const server = await startCollab('text\n');
  server.roles.set('stranger', null);
  const tabs = [server.connect('stranger'), server.connect('a', '0:')];
  await until(() => expect(tabs.map((tab) => tab.refusals)).toEqual([['gone'], ['schema']]));
  expect(tabs.map((tab) => treeOf(tab.doc).length)).toEqual([0, 0]);
});

test('a failed save shows as failed, leaves the old text whole, and is tried again', async () => {
  const server = await startCollab('old\n');
  const tab = await server.open('a');
  const save = vi.spyOn(server.store, 'save').mockRejectedValue(new Error('disk full'));
  const heard = tab.messages.length;
  tab.prose(0).insert(3, ' and new');
  await tab.failed();
  expect(server.row.text).toBe('old\n');
  expect(tab.messages.slice(heard).map(({ type }) => type)).not.toContain('stored');
  save.mockRestore();
  await until(() => expect(tab.messages.at(-1)?.type).toBe('stored'));
  expect(server.revisions).toEqual([{ authorIds: ['a'], typed: true, text: 'old and new\n' }]);
});

test('a cursor carries the name of its account, and a tab cannot speak for another tab or the server', async () => {
  const server = await startCollab('text\n');
  const [a, b] = [await server.open('a'), await server.open('b')];
  a.provider.setAwarenessField('user', {});
  await a.received();
  const other = new Awareness(Object.assign(new Y.Doc(), { clientID: a.doc.clientID }));
  for (let clock = 0; clock < 9; clock++) other.setLocalState({ cursor: 'moved' });
  const socket = b.provider.configuration.websocketProvider;
  socket.send(new OutgoingMessage(ID).createAwarenessUpdateMessage(other).toUint8Array());
  socket.send(new OutgoingMessage(ID).writeBroadcastStateless('{"type":"gone"}').toUint8Array());
  b.provider.setAwarenessField('user', { id: 'a', name: 'Owner' });
  other.destroy();
  await b.received();
  await a.received();
  expect(a.provider.awareness!.getStates().get(b.doc.clientID)).toEqual({ user: { id: 'b', name: 'b' } });
  expect(b.provider.awareness!.getStates().get(a.doc.clientID)).toEqual({ user: { id: 'a', name: 'a' } });
  expect(a.messages).not.toContainEqual({ type: 'gone' });
  await b.offline();
  await until(() => expect(a.provider.awareness!.getStates().has(b.doc.clientID)).toBe(false));
});

test('forgetting a document stores it and disconnects its tabs', async () => {
  const server = await startCollab('text\n');
  const tab = await server.open('a');
  tab.prose(0).insert(4, '!');
  await tab.received();
  await server.collab.forget(ID);
  expect(server.row.text).toBe('text!\n');
  await until(() => expect(tab.messages).toContainEqual({ type: 'gone' }));
});
