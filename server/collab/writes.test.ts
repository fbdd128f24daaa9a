import { expect, test, vi } from 'vitest';
import { blockText, textOf, treeOf, WHOLE_DOCUMENT } from '@/lib/live/layout';
import { markdownOfPage } from '@/lib/live/markdown';
import { listFences } from '@/lib/workpage/fences';
import * as syntax from '@/lib/workpage/syntax';
import { bash, ID, startCollab } from '@/tests/collab';
import { until } from '@/tests/until';

const output = { output: [{ path: 'a.txt', uri: 'vance-workspace:/main/a.txt' }] };
const OUTPUT =
  '\n# generated — last run outputs (do not edit)\n$output:\n  - path: a.txt\n    uri: vance-workspace:/main/a.txt\n';

test('a write from outside merges with unsaved typing, and the same text again changes nothing', async () => {
  const server = await startCollab(`First\n\n${bash('ls')}\n`);
  const tab = await server.open('a');
  tab.prose(0).insert(5, ' typed');
  tab.script(0).insert(2, ' -l');
  await tab.received();
  await server.collab.write(ID, 'api', () => `The First\n\n${bash('sudo ls')}\n\n## Appendix\n`);
  const merged = `The First typed\n\n${bash('sudo ls -l')}\n\n## Appendix\n`;
  expect(server.row.text).toBe(merged);
  await until(() => expect(markdownOfPage(tab.doc)).toBe(merged));
  await server.collab.write(ID, 'api', (text) => text);
  await tab.stored();
  expect(server.revisions.map(({ authorIds, typed }) => [authorIds, typed])).toEqual([
    [['a'], true],
    [['api'], false],
  ]);
});

test('typing that arrives while a write is being stored is kept, and so is the spelling of the write', async () => {
  const server = await startCollab('First\n');
  const tab = await server.open('a');
  const { save } = server.store;
  vi.spyOn(server.store, 'save').mockImplementationOnce(async (...args) => {
    tab.prose(0).insert(5, ' typed');
    await tab.received();
    return save(...args);
  });
  await server.collab.write(ID, 'api', (text) => `${text}\n\n* _written_\n`);
  await tab.stored();
  expect(server.revisions.map(({ text }) => text)).toEqual([
    'First\n\n\n* _written_\n',
    'First typed\n\n\n* _written_\n',
  ]);
});

test('typing in a block that a write deletes stays, and the block can be had back from the history', async () => {
  const server = await startCollab('# Kept\n\ndoomed\n');
  const tab = await server.open('a');
  tab.prose(1).insert(6, 'words');
  await tab.received();
  await server.collab.write(ID, 'api', () => '# Kept\n');
  expect(server.revisions.map(({ text }) => text)).toEqual(['# Kept\n\ndoomedwords\n', '# Kept\n\nwords\n']);
});

test('typing follows a block that a write converts, also while the write is being stored', async () => {
  const server = await startCollab('Tides\n');
  const tab = await server.open('a');
  tab.prose(0).insert(5, ' turn');
  await tab.received();
  const { save } = server.store;
  vi.spyOn(server.store, 'save')
    .mockImplementationOnce(save)
    .mockImplementationOnce(async (...args) => {
      tab.prose(0).insert(10, ' twice');
      await tab.received();
      return save(...args);
    });
  await server.collab.write(ID, 'api', () => '# Tides\n');
  await tab.stored();
  expect(server.row.text).toBe('# Tides turn twice\n');
});

test('a write that is refused or cannot be stored leaves no trace', async () => {
  const server = await startCollab('old\n');
  const tab = await server.open('a');
  const refuse = () => {
    throw new Error('stale');
  };
  await expect(server.collab.write(ID, 'api', refuse)).rejects.toThrow('stale');
  vi.spyOn(server.store, 'save').mockRejectedValueOnce(new Error('disk full'));
  await expect(server.collab.write(ID, 'api', () => 'new\n')).rejects.toThrow('disk full');
  tab.prose(0).insert(3, 'er');
  await tab.stored();
  expect(server.row.text).toBe('older\n');
  await expect(server.collab.write('other', 'api', String)).rejects.toMatchObject({ code: 'not_found' });
});

test('blocks keep their ids through moves and edits from outside, restarts and lost state', async () => {
  const [load, plot, same] = [bash('curl the data file'), bash('plot one chart now'), bash('date')];
  const server = await startCollab([load, plot, same, same].join('\n\n'));
  const ids = async () => (await server.collab.blocks(ID)).map(({ id }) => id);
  const first = await ids();
  expect(new Set(first).size).toBe(4);
  await server.restart(() => (server.row.state = null));
  expect(await ids()).toEqual(first);

  const text = [bash('plot one chart later'), 'prose', bash('new'), load, same, same].join('\n\n');
  await server.collab.write(ID, 'api', () => text);
  await server.restart();
  expect(server.row.text).toBe(text);
  const [moved, added, ...rest] = await ids();
  expect([moved, ...rest]).toEqual([first[1], first[0], first[2], first[3]]);
  expect(first).not.toContain(added);
});

test('a managed block is appended and cleared without touching what was written, and stays out of the tabs', async () => {
  const fence = (managed: string) =>
    `~~~~vance-compose-bash\ntasks: [{command: ls,   type: exec}] # mine\n${managed}~~~~\n`;
  const server = await startCollab(fence(''));
  const tab = await server.open('a');
  const heard = vi.fn();
  server.collab.onBlocksChanged(heard);
  const id = tab.ids()[0]!;
  await server.collab.setManaged(
    ID,
    new Map([
      [id, output],
      ['unknown', output],
    ]),
  );
  await server.restart();
  expect(heard).toHaveBeenCalledWith(ID);
  expect(server.row.text).toBe(fence(OUTPUT));
  expect(await server.collab.blocks(ID)).toEqual([
    {
      id,
      fence: 'vance-compose-bash',
      source: 'tasks: [{command: ls,   type: exec}] # mine\n',
      managed: output,
    },
  ]);
  expect(markdownOfPage((await server.open('b')).doc)).not.toContain('$output');
  await server.collab.setManaged(ID, new Map([[id, null]]));
  await server.collab.flush(ID);
  expect([server.row.text, server.revisions]).toEqual([fence(''), []]);
});

test('a typed managed block never becomes a real one', async () => {
  const server = await startCollab(`${bash('ls')}\n`);
  const tab = await server.open('a');
  const { settings } = blockText(tab.doc, tab.ids()[0]!)!;
  settings.insert(settings.length, `\n${OUTPUT}`);
  await tab.stored();
  expect(server.row.text).toContain('path: a.txt');
  expect(listFences(server.row.text)[0]?.managed).toBeNull();
  expect((await server.collab.blocks(ID))[0]?.managed).toBeNull();
});

test('a run that ends while its block is deleted is there when the deletion is undone', async () => {
  const server = await startCollab(`text\n\n${bash('ls')}\n`);
  const tab = await server.open('a');
  const [id, node] = [tab.ids()[0]!, treeOf(tab.doc).get(1).clone()];
  await server.collab.setManaged(ID, new Map([[id, { run: { id: 'r', startedAt: 'now' } }]]));
  treeOf(tab.doc).delete(1);
  await tab.stored();
  await server.collab.setManaged(ID, new Map([[id, output]]));
  expect([server.row.text, await server.collab.blocks(ID)]).toEqual(['text\n', []]);
  treeOf(tab.doc).push([node]);
  await tab.stored();
  expect(listFences(server.row.text)[0]?.managed).toEqual(output);
});

test('a compose document is one block, with its managed block lifted out', async () => {
  const stored = (source: string) => `\uFEFF${source}${OUTPUT}`.replaceAll('\n', '\r\n');
  const server = await startCollab(stored('tasks: []\n'), 'compose');
  const tab = await server.open('a');
  expect(textOf(tab.doc).toString()).toBe('tasks: []\n');
  await server.restart();
  textOf(tab.doc).insert(10, 'title: Mine\n');
  await tab.stored();
  const source = 'tasks: []\ntitle: Mine\n';
  expect(server.row.text).toBe(stored(source));
  expect(await server.collab.blocks(ID)).toEqual([
    { id: WHOLE_DOCUMENT, fence: 'vance-compose', source, managed: output },
  ]);
});

test('a text that becomes a compose document while it is open can be run', async () => {
  const server = await startCollab('tasks: []\n', 'text');
  expect(await server.collab.blocks(ID)).toEqual([]);
  server.row.kind = 'compose';
  expect(await server.collab.blocks(ID)).toHaveLength(1);
});

test('other text keeps its byte-order mark and mixed line ends, which tabs never see', async () => {
  const server = await startCollab(`\uFEFFa\r\nb\nc\rd\r\n${OUTPUT}`, 'text');
  const tab = await server.open('a');
  expect(textOf(tab.doc).toString()).toBe(`a\nb\nc\nd\n${OUTPUT}`);
  textOf(tab.doc).insert(6, 'new\n');
  await tab.stored();
  expect(server.row.text).toBe(`\uFEFFa\r\nb\nc\rnew\r\nd\r\n${OUTPUT}`);
});

test('the text of a deleted block leaves the state once the page has rested for a day', async () => {
  const server = await startCollab(`${bash('kept')}\n\n${bash('deleted')}\n`);
  const tab = await server.open('a');
  const [kept, deleted] = tab.ids();
  treeOf(tab.doc).delete(1);
  await tab.stored();
  await tab.offline();
  await server.restart();
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 25 * 3_600_000);
  await server.collab.blocks(ID);
  clock.mockRestore();
  const { doc } = await server.open('b');
  expect([blockText(doc, kept!)?.script.toString(), blockText(doc, deleted!)]).toEqual(['kept', undefined]);
});

test('a long page is parsed off the main thread, and a keystroke in it parses and prints only its block', async () => {
  const blocks = Array.from({ length: 1000 }, (_, index) =>
    index % 2 ? bash(`echo ${index}`) : `_Step_ ${index}`,
  );
  const server = await startCollab(blocks.join('\n\n'));
  const [parse, print] = [vi.spyOn(syntax, 'parseTree'), vi.spyOn(syntax, 'printTree')];
  await server.collab.write(ID, 'api', (text) => `${text}\n\nEnd`);
  await server.restart();
  const tab = await server.open('a');
  expect([parse.mock.calls, print.mock.calls]).toEqual([[], []]);
  tab.prose(500).insert(8, '!');
  await tab.stored();
  expect(server.row.text).toBe([...blocks.with(500, '*Step* 500!'), 'End'].join('\n\n'));
  expect(print).toHaveBeenCalledOnce();
  expect(parse.mock.calls.join().length).toBeLessThan(300);
});
