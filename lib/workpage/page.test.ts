import { getSchema } from '@tiptap/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withLineEnd } from '@/lib/live/line-ends';
import { type PageNode, plainText } from './mapping';
import { pageText, parsePage } from './parse-page';
import { type Item, printPage } from './print-page';
import { pageExtensions } from './schema';
import { writeBlock } from './write';

const schema = getSchema(pageExtensions);

function checked(node: PageNode): PageNode {
  const built = schema.nodeFromJSON(node);
  built.check();
  return built.toJSON();
}

const nodesOf = (text: string) =>
  parsePage(text).blocks.map((block) =>
    block.compose ? { type: 'compose', attrs: { ...block.compose } } : checked(block.node),
  );

const text = (value: string, ...marks: string[]): PageNode => ({
  type: 'text',
  text: value,
  marks: marks.map((type) => ({ type })),
});
const paragraph = (...content: PageNode[]): PageNode => ({ type: 'paragraph', content });

/** Stores a page with these blocks: a number keeps the page's block at that index, and a node is new. */
function store(page: string, blocks: (number | PageNode)[]): string {
  const parsed = parsePage(page);
  const keyed = parsed.blocks.map((block, index) => ({ ...block, index, key: `${index}` }));
  const items = blocks.map((block): Item => {
    if (typeof block !== 'number') {
      return { key: 'new', node: () => block, source: () => withLineEnd(writeBlock(block), parsed.lineEnd) };
    }
    const old = parsed.blocks[block]!;
    return { key: `${block}`, source: () => old.source, ...(old.compose ? {} : { node: () => old.node }) };
  });
  return pageText(printPage({ ...parsed, blocks: keyed }, items));
}

const samples: [type: string, markdown: string][] = [
  ['heading', '## Tides *and* `times`'],
  ['paragraph', '1984\\. A good year'],
  ['paragraph', '\\- 5 degrees'],
  ['paragraph', 'wrapped **over\ntwo** lines\\\nand broken'],
  ['paragraph', '**bold $x^2$ and [`code`](vance:a.md "A")** ~~gone~~ <kbd>K</kbd>'],
  ['paragraph', '[![badge](b.svg)](https://example.com) <https://example.com>'],
  ['blockquote', '> one\n>\n> > two'],
  ['blockquote', '> [!NOTE]\n> \\# one'],
  ['blockquote', '> [!TIP]\n>\n> one'],
  ['blockquote', '> \\[!TIP]**(one)**'],
  ['bulletList', '- one\n  - two\n- [x] done'],
  ['taskList', '- [ ] open\n- [x]'],
  ['orderedList', '3. Install\n\n   ```sh\n   make\n   ```\n\n4. Run'],
  ['codeBlock', '````md title="a"\n```\ninner\n```\n````'],
  ['table', '| Step | Command |\n| :- | -: |\n| a<br>b | `ls \\| wc` and ls \\| wc |'],
  ['blockMath', '$$\n\\frac{1}{2}\n$$'],
  ['horizontalRule', '---'],
  ['callout', '```vance-callout\nseverity: warn\ntitle: "007"\nbody: Mind the **gap**\n```'],
  ['toggle', '````vance-toggle\nsummary: More\nbody: |-\n  - a\n\n  ```\n  b\n  ```\n````'],
  ['linkCard', '```vance-link\nhref: https://example.com\ntitle: Example\n```'],
  ['embed', '```vance-embed\nuri: vance:data.csv\n```'],
  ['tableOfContents', '```vance-toc\n```'],
  ['rawBlock', '<!-- owner: ops -->'],
  ['rawBlock', '[^1]: A footnote\n    of two lines'],
  ['rawBlock', '~~~vance-unknown\na: 1\n~~~'],
  ['rawBlock', '```vance-callout\nseverity: info\ncolour: red\n```'],
  ['rawBlock', '```vance-embed\nuri: [\n```'],
];

test.each(samples)('%s is read and printed back: %j', (type, markdown) => {
  const nodes = nodesOf(markdown);
  expect(nodes.map((node) => node.type)).toEqual([type]);
  expect(writeBlock(nodes[0]!)).toBe(markdown);
});

test('prices are not maths, and maths before a digit stays maths', () => {
  expect(nodesOf('$5 or **$10**, $5-$6')[0]!.content!.map((node) => node.type)).not.toContain('inlineMath');
  const node = checked(paragraph({ type: 'inlineMath', attrs: { latex: 'x' } }, text('2')));
  expect(nodesOf(writeBlock(node))).toEqual([node]);
});

test('a reference link shows where its definition points', () => {
  expect(nodesOf('[the docs][d]\n\n[d]: /docs')[0]!.content![0]!.marks![0]!.attrs).toMatchObject({
    href: '/docs',
  });
});

describe('an edit changes only its own block', () => {
  test('beside comments', () => {
    const page = (word: string) => `<!-- owner: ops -->\n# Plan <!-- owner: ops -->\n\n\n${word}`;
    expect(store(page('old'), [0, 1, paragraph(text('new'))])).toBe(page('new'));
  });

  test('above a list with indented fences, with a byte-order mark and CRLF', () => {
    const steps = [1, 2, 3].map((step) => `${step})  Step\n\n    ~~~sh\n    run ${step}\n    ~~~\n`).join('');
    const page = (title: string) => `\uFEFF# ${title}\n${steps}`.replaceAll('\n', '\r\n');
    expect(store(page('Old'), [{ type: 'heading', attrs: { level: 1 }, content: [text('New')] }, 1])).toBe(
      page('New'),
    );
  });

  test('and an empty paragraph changes nothing', () => {
    expect(store('a\n\n\nb\n', [paragraph(), 0, paragraph(), 1, paragraph()])).toBe('a\n\n\nb\n');
  });
});

test.each([
  ['two lists', '- a\n\ntext\n\n- b\n', [0, 2], '- a\n\n* b\n'],
  ['two numbered lists', '1. a\n\ntext\n\n1. b\n', [0, 2], '1. a\n\n1) b\n'],
  ['a list and indented code', '- a\n\ntext\n\n    code\n', [0, 2], '- a\n\n```\ncode\n```\n'],
  ['an open fence and a paragraph', 'text\n\n~~~\nopen', [1, 0], '~~~\nopen\n~~~\n\ntext'],
  ['an open comment and a paragraph', 'text\n\n<!-- open', [1, 0], '<!-- open\n-->\n\ntext'],
  ['a first rule and front matter', 'text\n\n---\nkey: value\n---\n', [1, 2], '\n---\nkey: value\n---\n'],
])('%s stay apart when they become neighbours', (_name, page, kept, expected) => {
  expect(store(page, kept)).toBe(expected);
});

test.each([
  `${'> '.repeat(5000)}deep`,
  `${'- '.repeat(5000)}deep`,
  `${'*'.repeat(9000)}deep${'*'.repeat(9000)}`,
  `${'*a _b '.repeat(4000)}deep${' b_ a*'.repeat(4000)}`,
  Array.from({ length: 150 }, (_, depth) => `${'  '.repeat(depth)}- item`).join('\n'),
])('nesting past the limit is kept as a raw block (%#)', (deep) => {
  const nodes = nodesOf(`before\n\n${deep}\n\nafter`);
  expect(nodes.map((node) => [node.type, plainText(node)])).toEqual([
    ['paragraph', 'before'],
    ['rawBlock', deep],
    ['paragraph', 'after'],
  ]);
});

describe('for any page', () => {
  const runs = { seed: 11, numRuns: 150 };
  const pieces = [
    ...samples.map(([, markdown]) => markdown),
    '* star',
    '    indented',
    'Title\n===',
    '```vance-compose\na: 1\n```',
    '  - inset',
  ];
  const page = fc
    .tuple(
      fc.constantFrom('', '\uFEFF', '---\ntitle: T\n---\n'),
      fc.array(fc.tuple(fc.constantFrom(...pieces), fc.constantFrom('\n', '\n\n', ' \n\n\n'))),
      fc.constantFrom('\n', '\r\n'),
    )
    .map(([head, blocks, lineEnd]) => withLineEnd(head + blocks.flat().join(''), lineEnd));
  const noise = fc.string({
    unit: fc.constantFrom(...'ab 1.\n\n\r\t#*_-+>`~$|[]()<!&\\:=^@é😀', '```', '    '),
    size: 'medium',
  });

  test('reading and storing keeps every byte', () => {
    const property = fc.property(fc.oneof(page, noise), (markdown) => {
      expect(store(markdown, [...nodesOf(markdown).keys()])).toBe(markdown);
    });
    fc.assert(property, runs);
  });

  test('any choice and order of its blocks is read back as those blocks', () => {
    const chosen = page.chain((markdown) =>
      fc.tuple(fc.constant(markdown), fc.shuffledSubarray([...nodesOf(markdown).keys()])),
    );
    const property = fc.property(chosen, ([markdown, order]) => {
      const isSeparator = (node: PageNode) => plainText(node) === '<!-- -->';
      const nodes = nodesOf(markdown);
      expect(nodesOf(store(markdown, order)).filter((node) => !isSeparator(node))).toEqual(
        order.map((index) => nodes[index]),
      );
    });
    fc.assert(property, runs);
  });

  test('marks stay on their letters', () => {
    const words = fc.string({ unit: fc.constantFrom(...'ab .,('), minLength: 1, maxLength: 4 });
    const run = fc
      .tuple(words, fc.subarray(['bold', 'italic', 'strike', 'code']))
      .map(([value, marks]) => text(value, ...marks));
    const letters = ({ content = [] }: PageNode) =>
      content.flatMap((each) =>
        [...each.text!.replaceAll(' ', '')].map((letter) =>
          [letter, ...(each.marks ?? []).map(({ type }) => type).sort()].join(' '),
        ),
      );
    const property = fc.property(fc.array(run, { minLength: 1, maxLength: 4 }), (content) => {
      expect(nodesOf(writeBlock(paragraph(...content))).flatMap(letters)).toEqual(
        letters(paragraph(...content)),
      );
    });
    fc.assert(property, runs);
  });

  test('typed text comes back as the same text, in any place and with any marks', () => {
    const typed = fc.string({
      unit: fc.constantFrom(...'ab 1.#*_-+>`~$|[]()<!&\\:=^@é😀', 'www.', 'http://'),
      minLength: 1,
    });
    const run = fc
      .tuple(typed, fc.subarray(['bold', 'italic', 'strike', 'code']))
      .map(([value, marks]) => text(value, ...marks));
    const cell = (content: PageNode): PageNode => ({
      type: 'table',
      content: [{ type: 'tableRow', content: [{ type: 'tableHeader', content: [content] }] }],
    });
    const places = fc.constantFrom<(node: PageNode) => PageNode>(
      (node) => node,
      (node) => ({ ...node, type: 'heading' }),
      (node) => ({ type: 'bulletList', content: [{ type: 'listItem', content: [node] }] }),
      (node) => ({ type: 'toggle', content: [node] }),
      cell,
    );
    const property = fc.property(fc.array(run, { minLength: 1, maxLength: 4 }), places, (content, place) => {
      const node = place(paragraph(...content));
      fc.pre(plainText(node).trim() !== '');
      const read = nodesOf(writeBlock(node));
      expect(read.map((each) => [each.type, plainText(each).trim()])).toEqual([
        [node.type, plainText(node).trim()],
      ]);
    });
    fc.assert(property, runs);
  });
});
