import { expect, test } from 'vitest';
import { joinBlock, splitBlock } from '@/lib/manifest/script-block';
import { newBlock } from '@/lib/manifest/script-kinds';
import { writeFence } from './fence';
import { listFences, setFenceManaged } from './fences';

const fence = '```vance-compose\ntasks: []\n```';
const run = { run: { id: 'r1', startedAt: '2027-01-01T10:00:00.000Z' } };

test('only top-level fences are blocks', () => {
  const hidden = [
    `<!--\n${fence}\n-->`,
    `\`\`\`\`md\n${fence}\n\`\`\`\``,
    `- item\n\n${fence.replace(/^/gm, '  ')}`,
    fence.replace(/^/gm, '> '),
  ];
  for (const other of hidden) {
    const page = `---\ntitle: T\n---\n${fence}\n\n${other}\n\ntext\n\n ~~~vance-compose-r\n a: 1\n  b: 2`;
    expect(
      listFences(page).map(({ fence, source, line }) => [fence, source, page.split('\n')[line - 1]]),
    ).toEqual([
      ['vance-compose', 'tasks: []\n', '```vance-compose'],
      ['vance-compose-r', 'a: 1\n b: 2\n', ' ~~~vance-compose-r'],
    ]);
  }
});

test.each(['\n', '\r\n'])('a managed block comes and goes without a trace (%j)', (lineEnd) => {
  const page = `\uFEFF# T\n\n${fence}\n\n${fence}\n`.replaceAll('\n', lineEnd);
  const written = setFenceManaged(page, new Map([[1, run]]));
  expect(listFences(written).map(({ source, managed }) => [source, managed])).toEqual([
    ['tasks: []\n', null],
    ['tasks: []\n', run],
  ]);
  expect(new Set(written.match(/\r?\n/g))).toEqual(new Set([lineEnd]));
  expect(setFenceManaged(written, new Map([[1, null]]))).toBe(page);
});

test.each(['vance-compose-bash', 'vance-compose-agent'] as const)(
  'a fence inside a %s script does not end the block',
  (kind) => {
    const content = { ...newBlock(kind), script: 'cat > README.md <<END\n```sh\nmake\n```\nEND' };
    const page = setFenceManaged(writeFence(kind, joinBlock(content)), new Map([[0, run]]));
    expect(page.startsWith('````vance')).toBe(true);
    expect(listFences(page).map(({ fence, source }) => splitBlock(fence, source))).toEqual([content]);
  },
);
