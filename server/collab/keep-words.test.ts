import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { keepWords } from '@/lib/live/keep-words';
import { treeOf } from '@/lib/live/layout';
import { elementsOf } from '@/lib/live/tree';
import { Copy } from './copy';
import { keepingWords } from './keep-words';

/** A server and three tabs, whose messages travel only when the test says so. */
function network(markdown: string) {
  const copy = new Copy(new Y.Doc(), 'page');
  copy.build(markdown);
  const server = copy.doc;
  server.clientID = 9;
  function join(clientID: number) {
    const doc = new Y.Doc();
    doc.clientID = clientID;
    const tree = treeOf(doc);
    let [up, down, online]: [Uint8Array[], Uint8Array[], boolean] = [[], [], false];
    let incoming: Uint8Array;
    doc.on('update', (update, origin) => online && origin !== server && up.push(update));
    server.on('update', (update) => online && down.push(update));
    doc.on('afterTransaction', (each) => each.origin === server && keepWords(each, 'tab', () => incoming));
    const tab = {
      tree,
      texts: () => [...tree.createTreeWalker((type) => type instanceof Y.XmlText)] as Y.XmlText[],
      type(after: string, words: string, marks = {}) {
        const text = tab.texts().find((each) => plain(each).includes(after))!;
        text.insert(plain(text).indexOf(after) + after.length, words, marks);
      },
      replace(from: number, to: number, name?: string) {
        const old = elementsOf(tree)[from]!;
        const next = name ? new Y.XmlElement(name) : old.clone();
        if (name)
          next.insert(
            0,
            old.toArray().map((child) => child.clone() as Y.XmlText),
          );
        doc.transact(() => {
          tree.delete(from);
          tree.insert(to, [next]);
        });
      },
      send() {
        for (const update of up.splice(0)) keepingWords(server, () => update);
      },
      receive() {
        for (incoming of down.splice(0)) Y.applyUpdate(doc, incoming, server);
      },
      pull() {
        [up, down, online] = [[], [], false];
      },
      plug() {
        if (online) return;
        down = [Y.encodeStateAsUpdate(server, Y.encodeStateVector(doc))];
        up = [Y.encodeStateAsUpdate(doc, Y.encodeStateVector(server))];
        online = true;
      },
      isQuiet: () => up.length + down.length === 0,
    };
    return tab;
  }
  const tabs = [join(1), join(2), join(3)] as const;
  function settle() {
    for (const tab of tabs) tab.plug();
    while (!tabs.every((tab) => tab.isQuiet())) for (const tab of tabs) [tab.send(), tab.receive()];
    for (const { tree } of tabs) expect(tree.toString()).toBe(treeOf(server).toString());
    return copy.snapshot().text;
  }
  settle();
  return { tabs, settle };
}

type Tab = ReturnType<typeof network>['tabs'][0];

const plain = (text: Y.XmlText): string =>
  text
    .toDelta()
    .map(({ insert }: { insert: string }) => insert)
    .join('');

function element(name: string, child: Y.XmlElement | string) {
  const made = new Y.XmlElement(name);
  made.insert(0, [typeof child === 'string' ? new Y.XmlText(child) : child]);
  return made;
}

const addItem = ({ tree }: Tab, index: number, words: string) =>
  elementsOf(tree)[0]!.insert(index, [element('listItem', element('paragraph', words))]);

const cases: Record<string, [string, (typist: Tab) => void, (other: Tab) => void, string]> = {
  'a moved block, with their marks': [
    'The tide\n\nEnd\n',
    (tab) => [tab.type('The ', 'high', { bold: {} }), tab.type('high', ' '), tab.type('tide', ' 🌊')],
    (tab) => tab.replace(0, 1),
    'End\n\nThe **high** tide 🌊\n',
  ],
  'a block that was edited and converted': [
    'One two three four\n',
    (tab) => tab.type('three', ' more'),
    (tab) => [tab.texts()[0]!.delete(0, 4), tab.replace(0, 0, 'codeBlock')],
    '```\ntwo three more four\n```\n',
  ],
  'a line that was joined to the one above': [
    'First.\n\nSecond\n',
    (tab) => tab.type('Second', ' line'),
    (tab) => tab.tree.doc!.transact(() => [tab.tree.delete(1), tab.type('First.', ' Second')]),
    'First. Second line\n',
  ],
  'a moved list, as a new item': [
    '- oats\n- rye\n\nEnd\n',
    (tab) => addItem(tab, 1, 'spelt'),
    (tab) => tab.replace(0, 1),
    'End\n\n- oats\n- spelt\n- rye\n',
  ],
  'a moved list, without the text that splitting an item wrote anew': [
    '- oats barley\n\nEnd\n',
    (tab) => [tab.texts()[0]!.delete(4, 7), addItem(tab, 1, 'barley')],
    (tab) => tab.replace(0, 1),
    'End\n\n- oats barley\n',
  ],
  'the place of a deleted block, without what the deleter saw': [
    'Top\n\n## Old news\n\nEnd\n',
    (tab) => [tab.type('Old', 'fresh'), tab.type('news', 'words')],
    (tab) => tab.tree.delete(1),
    'Top\n\n## fresh words\n\nEnd\n',
  ],
  'the place of a deleted list, though a line like theirs was moved': [
    '- Buy the oats\n- rye\n\nBuy the rye\n\nEnd\n',
    (tab) => tab.type('oats', 'today'),
    (tab) => tab.tree.doc!.transact(() => [tab.tree.delete(0), tab.replace(0, 1)]),
    '- today\n\nEnd\n\nBuy the rye\n',
  ],
};

const orders: Record<string, (typist: Tab, other: Tab) => unknown> = {
  'in flight': (_, other) => other.send(),
  offline: (typist, other) => [typist.pull(), other.send()],
  'ahead of an offline change': (typist, other) => [other.pull(), typist.send(), typist.pull()],
  'just before the line broke': (typist, other) => [other.send(), typist.send(), typist.pull()],
};

for (const [when, order] of Object.entries(orders)) {
  test.each(Object.entries(cases))(`words typed ${when} end up in %s`, (_, [before, type, change, after]) => {
    const { tabs, settle } = network(before);
    type(tabs[0]);
    change(tabs[1]);
    order(tabs[0], tabs[1]);
    expect(settle()).toBe(after);
  });
}

test('words of which the server had only the start stay together', () => {
  const { tabs, settle } = network('Top\n\nOld\n');
  tabs[1].tree.delete(1);
  tabs[0].type('Old', 'ne');
  tabs[0].send();
  tabs[0].type('ne', 'w words');
  tabs[1].send();
  expect(settle()).toBe('Top\n\nnew words\n');
});

test('words from several deleted blocks keep their order', () => {
  const { tabs, settle } = network('Top\n\nOne\n\nTwo\n');
  tabs[2].replace(1, 1);
  settle();
  tabs[0].type('One', 'first');
  tabs[0].type('Two', 'second');
  tabs[1].tree.delete(1, 2);
  tabs[1].send();
  expect(settle()).toBe('Top\n\nfirst\n\nsecond\n');
});

const steps = fc.array(
  fc.tuple(
    fc.constantFrom(
      ...'type type type move convert delete erase send send receive receive pull plug'.split(' '),
    ),
    fc.nat(2),
    fc.nat(50),
    fc.nat(50),
  ),
  { maxLength: 60, size: 'max' },
);

/** Every word is one letter of its own. Gives how often each is on the page in the end, and which were deleted. */
function play(script: [string, number, number, number][], mayRestructure: (person: number) => boolean) {
  const words = [...'甲乙丙丁戊己'];
  const { tabs, settle } = network('甲 乙\n\n丙\n\n- 丁\n- 戊 己\n');
  const deleted = new Set<string>();
  for (const [step, person, a, b] of script) {
    const tab = tabs[person]!;
    const [texts, blocks] = [tab.texts(), elementsOf(tab.tree)];
    const [text, from] = [texts[a % texts.length], a % blocks.length];
    if (step === 'send' || step === 'receive' || step === 'pull' || step === 'plug') {
      tab[step]();
    } else if (step === 'type' && text) {
      words.push(String.fromCharCode(0x4f00 + words.length));
      text.insert(b % (text.length + 1), ` ${words.at(-1)}`);
    } else if (!text || !mayRestructure(person)) continue;
    else if (step === 'move') tab.replace(from, b % blocks.length);
    else if (step === 'convert' && blocks[from]!.nodeName === 'paragraph')
      tab.replace(from, from, 'codeBlock');
    else if (step === 'delete') {
      for (const word of blocks[from]!.toString()) deleted.add(word);
      tab.tree.delete(from);
    } else if (step === 'erase' && text.length > 0) {
      deleted.add(plain(text)[b % text.length]!);
      text.delete(b % text.length, 1);
    }
  }
  const page = settle();
  return words.map((word) => ({ word, count: page.split(word).length - 1, isDeleted: deleted.has(word) }));
}

test('while three type and one restructures, each word is there once, or gone if it was deleted', () => {
  const property = fc.property(steps, (script) => {
    const words = play(script, (person) => person === 0);
    expect(words.filter(({ count, isDeleted }) => count !== (isDeleted ? 0 : 1))).toEqual([]);
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test('while all three restructure, no word is lost', () => {
  const property = fc.property(steps, (script) => {
    expect(play(script, () => true).filter(({ count, isDeleted }) => count === 0 && !isDeleted)).toEqual([]);
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});
