import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import {
  hasExtraTasks,
  joinBlock,
  paneLine,
  settingsConflict,
  splitBlock,
  workspaceOf,
} from './script-block';
import { newBlock } from './script-kinds';

const fence = 'vance-compose-python';
const block = (settings: string, script = 'print(1)') => ({ fence, settings, script }) as const;

test('the script leaves and rejoins a manifest, whose comments and spelling stay', () => {
  const settings =
    '# top\nworkspace: {name:   w}\ntasks:\n- type: python # why\n  # files\n  outputs: [a.txt]\ntitle: T';
  const manifest = `${settings.replace('why\n', 'why\n  code: |\n    a = 1\n\n    print(a)\n')}\n`;
  expect(splitBlock(fence, manifest)).toEqual(block(settings, 'a = 1\n\nprint(a)'));
  expect(joinBlock(splitBlock(fence, manifest))).toBe(manifest);
});

test.each([
  'tasks:\n  - code: print(1) # note\n    type: python\n',
  'tasks:\n  - type: python\n    code: "print(1)" # note\n',
  'tasks:\n  - type: python\n    code: | # note\n      print(1)\n',
  '# note\ntasks: [{type: python, code: print(1)}]\n',
  '# note\r\n{tasks: [{type: python, code: print(1)}]}',
])('a script is found however it is spelled: %j', (manifest) => {
  const content = splitBlock(fence, manifest);
  expect(content.script).toBe('print(1)');
  expect(content.settings.match(/# note/g)).toHaveLength(1);
  expect(parse(joinBlock(content))).toEqual({ tasks: [{ type: 'python', code: 'print(1)\n' }] });
});

test('any script reaches its task unchanged but for its last line ends, whatever follows it', () => {
  const script = fc.string({
    unit: fc.constantFrom(...'a \n\n\t#:|"\\é\u001b\u2028\uFEFF\u00a0', '---', '$output:'),
    size: 'medium',
  });
  const below = fc.constantFrom(
    '',
    '\n',
    '\n    outputs: []',
    '\n\n        # deep\n      # less\ntitle: T',
    '\n# end',
    '\n          \ntitle: T',
  );
  const property = fc.property(script, below, (script, below) => {
    const manifest = joinBlock(block(`tasks:\n  - type: python${below}`, script));
    const expected = script.replace(/\n+$/, '');
    expect(parse(manifest).tasks[0].code.replace(/\n$/, '')).toBe(expected);
    expect(splitBlock(fence, manifest).script).toBe(expected);
  });
  fc.assert(property, { seed: 5, numRuns: 150 });
});

test.each([
  'workspace: [',
  'title: "open',
  'just words',
  'tasks: 5',
  'a: *missing',
  'tasks:\n  - type: python\n    code: other',
])('settings that cannot take the script are kept with it, and do not run: %j', (settings) => {
  const content = block(settings, 'if a:\n\n  b');
  expect(splitBlock(fence, joinBlock(content))).toEqual(content);
  expect(() => parse(joinBlock(content))).toThrow();
});

test('a conflict between valid settings and the script is explained', () => {
  expect(settingsConflict(block('tasks: 5'))).toContain('"tasks" must be a list');
  expect([settingsConflict(block('a: [')), settingsConflict(block('title: T'))]).toEqual([
    undefined,
    undefined,
  ]);
});

test('a missing task is added, and extra tasks are kept and noticed', () => {
  for (const settings of ['', 'tasks:', 'tasks: []']) {
    expect(parse(joinBlock(block(settings))).tasks).toEqual([{ type: 'python', code: 'print(1)\n' }]);
  }
  const extra = block('tasks:\n  - type: exec\n    command: ls');
  expect(parse(joinBlock(extra)).tasks).toHaveLength(2);
  expect([hasExtraTasks(extra), hasExtraTasks(newBlock(fence))]).toEqual([true, false]);
});

test('an agent block always has a session, and keeps what was set in it', () => {
  const session = (settings: string) =>
    parse(joinBlock({ fence: 'vance-compose-agent', settings, script: 'Hi' })).session;
  expect(session('')).toEqual({ enabled: true, recipe: 'arthur' });
  expect(session('session: {enabled: false, name: n, recipe: own}')).toEqual({
    enabled: true,
    name: 'n',
    recipe: 'own',
  });
});

test('a new block takes a workspace over, but never its clearing', () => {
  const workspace = workspaceOf('workspace: {name: w, type: python, clear: true}');
  expect(parse(joinBlock(newBlock(fence, workspace))).workspace).toEqual({ name: 'w', type: 'python' });
  expect(workspaceOf('title: T')).toBeUndefined();
});

test('a line of the manifest is found in its pane', () => {
  const content = block('tasks:\n  - type: python\n    outputs: 5', 'a\nb');
  expect([2, 5, 6].map((line) => paneLine(content, line))).toEqual([
    { pane: 'settings', line: 2 },
    { pane: 'script', line: 2 },
    { pane: 'settings', line: 3 },
  ]);
});
