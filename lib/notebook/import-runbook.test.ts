import { expect, test } from 'vitest';
import { splitBlock } from '@/lib/manifest/script-block';
import { listFences } from '@/lib/workpage/fences';
import { readFrontMatter } from '@/lib/workpage/front-matter';
import { importRunbook } from './import-runbook';
import { storedText } from './stored-text';

const fence = (info: string, code: string, indent = '') =>
  `\`\`\`${info}\n${code}\n\`\`\``.replace(/^/gm, indent);
const scriptsOf = (page: string) =>
  listFences(page).map(({ fence, source }) => splitBlock(fence, source).script);

test('fences that can run become blocks, and all else keeps its text', () => {
  const kept = [
    'Title\n=====',
    '* odd  _list_',
    fence('json', '{}'),
    fence('python', '>>> 1'),
    fence('sh', 'quoted', '> '),
  ];
  const source = [
    '---\ntitle: Steps\n---',
    ...kept,
    fence('sh {name=a}', 'ls'),
    fence('{python}', 'print(1)'),
  ];
  const { page } = importRunbook(source.join('\n\n').replaceAll('\n', '\r\n'), 'steps');
  expect(page).toContain(kept.join('\n\n'));
  expect(scriptsOf(page)).toEqual(['ls', 'print(1)']);
  expect(readFrontMatter(page)).toMatchObject({ title: 'Steps', variables: true });
  expect(importRunbook(page, 'steps').page).toBe(page);
});

test('steps of a list run, and keep their numbers', () => {
  const { page } = importRunbook(
    `1. Stop\n${fence('bash', 'stop', '   ')}\n   Wait.\n1. Look\n1. Start\n${fence('bash', 'start', '   ')}\n`,
    'steps',
  );
  expect(scriptsOf(page)).toEqual(['stop', 'start']);
  expect(page).toMatch(/1\. Stop\n\n```[^`]*```\n\nWait\.\n\n2\. Look\n3\. Start\n\n```/);
});

test("a transcript's commands run, and its other lines are their stored output", () => {
  const { page } = importRunbook(fence('console', '$ echo \\\n  rm\nrm'), 'steps');
  expect(scriptsOf(page)).toEqual(['echo \\\n  rm']);
  expect(
    listFences(page).map(({ managed }) => managed && 'output' in managed && managed.output.map(storedText)),
  ).toEqual([['rm\n']]);
});
