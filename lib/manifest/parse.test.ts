import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseManifest } from './parse';
import { manifestJsonSchema } from './schema';

const start = 'workspace: { name: w }\n';

function manifestOf(text: string) {
  const parsed = parseManifest(text);
  if (!parsed.ok) throw new Error(parsed.error.message);
  return parsed.manifest;
}

function errorOf(text: string) {
  const parsed = parseManifest(text);
  if (parsed.ok) throw new Error('It parsed.');
  return parsed.error;
}

describe('parseManifest', () => {
  it('fills in the defaults', () => {
    expect(manifestOf(`${start}tasks:\nimport:\n`)).toEqual({
      showSource: false,
      autoRun: true,
      gate: false,
      owns: [],
      workspace: { name: 'w', clear: false, delete: false, options: {}, target: 'WORK' },
      state: [],
      import: [],
      tasks: [],
      export: [],
    });
  });

  it('keeps numbers and booleans as typed where text is meant', () => {
    const manifest = manifestOf(
      'title: 1.10\nworkspace: { name: 007 }\ntasks: [{ type: exec, command: true, outputs: [1e3], deadlineSeconds: "2" }]',
    );
    expect(manifest).toMatchObject({
      title: '1.10',
      workspace: { name: '007' },
      tasks: [{ command: 'true', outputs: ['1e3'], deadlineSeconds: 2 }],
    });
  });

  it('reads a byte-order mark and CRLF like a clean file', () => {
    const text = `${start}tasks:\n  - type: exec\n    command: |\n      echo a\n      echo b\n`;
    expect(manifestOf(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(manifestOf(text));
  });

  it('ignores managed and unrelated keys', () => {
    const extra =
      '$meta: { kind: compose }\n$output: [{ path: a }]\nowner: ops\nconstructor: x\n__proto__: y\n';
    expect(manifestOf(start + extra)).toEqual(manifestOf(start));
  });

  it('follows aliases and merge keys', () => {
    const text = `${start}base: &b { type: exec, command: ls, deadlineSeconds: 5 }\ntasks: [*b, { command: pwd, <<: *b }]`;
    expect(manifestOf(text).tasks).toMatchObject([{ command: 'ls' }, { command: 'pwd', deadlineSeconds: 5 }]);
  });

  it.each([
    ['exports: []', 2, 1, 'Did you mean "export"?'],
    ['Tasks: []', 2, 1, 'Did you mean "tasks"?'],
    ['tsaks: []', 2, 1, 'Did you mean "tasks"?'],
    ['tasks:\n  - type: exec\n    command: ls\n    timeout: 5', 5, 5, 'Did you mean "timeoutSeconds"?'],
    ['tasks:\n  - type: pyhton\n    code: x', 3, 5, 'Did you mean "python"?'],
    ['tasks:\n  - command: ls', 3, 5, 'Use one of: exec, python'],
    ['tasks:\n  - type: exec', 3, 5, '"command" is missing.'],
    ['tasks:\n  - ls', 3, 5, 'Entry 1 of "tasks" must be a mapping'],
    ['tasks:\n  - type: js', 3, 5, 'either "code" or "script"'],
    ['tasks:\n  - type: exec\n    command: [ -f a ]', 4, 5, 'Put quotes around'],
    ['tasks:\n  - type: exec\n    command: ! ls', 4, 14, 'Put quotes around'],
    ['tasks:\n  - type: exec\n    command: echo a: b', 4, 14, 'put quotes around'],
    ['tasks:\n  - { type: exec, command: ls, outputs: [../x] }', 3, 42, 'leaves the workspace'],
    ['tasks:\n  - { type: exec, command: ls, outputs: [{ as: chart }] }', 3, 42, '"path" is missing'],
    ['tasks:\n  - { type: exec, command: ls, secrets: { A-B: x } }', 3, 43, 'environment variable'],
    ['tasks:\n  - { type: exec, command: ls, secrets: { A: } }', 3, 43, '"A" is missing'],
    ['tasks:\n  - { type: exec, command: ls, deadlineSeconds: -1 }', 3, 32, 'at least 0'],
    ['tasks:\n  - { type: llm, prompt: hi }', 3, 5, 'needs an "output"'],
    ['tasks:\n\t- type: exec', 3, 1, 'not tabs'],
    ['title:\u00A0A\ntasks: []', 2, 1, 'no-break space'],
    ['```\n', 2, 1, 'Remove the ```'],
    ['autoRun: maybe', 2, 1, 'true or false'],
    ['title: a\ntitle: b', 3, 1, 'given twice'],
    ['---\ntitle: b', 2, 1, 'one YAML document'],
    ['import:\n  - { from: a.csv, to: a.csv }', 3, 7, 'write vance:a.csv'],
    ['import:\n  - { from: vance:/../a, to: a }', 3, 7, 'leaves the project'],
    ['import:\n  - { from: vance:a, to: /etc/a }', 3, 22, 'leaves the workspace'],
    ['export:\n  - { from: a, to: "https://example.com/a" }', 3, 16, 'vance: git:'],
    ['export:\n  - { from: a, to: "git:--upload-pack=x" }', 3, 16, 'URL of a repository'],
    ['state:\n  - { delete: true, type: r }', 3, 5, 'stands alone'],
    ['import:\n  - { from: "git:https://me:pw@example.com/r", to: r }', 3, 7, 'A password in a URL'],
    ['state:\n  - { init: true }', 3, 5, 'needs a "type"'],
    ['title: &a [*a]', 2, 12, 'No anchor'],
  ])('refuses %j', (text, line, column, words) => {
    expect(errorOf(start + text)).toEqual({ line, column, message: expect.stringContaining(words) });
  });

  it.each([
    ['', '"workspace" is missing'],
    ['just words', 'A manifest must be a mapping'],
    ['workspace: { name: ../up }', 'cannot name a workspace'],
    ['workspace: { name: w, type: python, packages: [a] }', 'options: { packages'],
    ['workspace: { name: w, type: python, options: { packages: [--pre] } }', 'may not start with "-"'],
    ['workspace: { name: w, options: { packages: [a] } }', 'type python or node'],
    ['workspace: { name: w, type: git }', 'repoUrl'],
    ['workspace: { name: w, delete: true, clear: true }', 'cannot go with "clear"'],
    ['workspace: { name: w, delete: true }\nstate: [{ delete: true }]', 'cannot go with "state"'],
    ['workspace: { name: w, target: CLIENT }\ntasks: [{ type: r, code: x }]', 'needs the WORK target'],
    ['workspace: { name: w, target: DAEMON }\nstate: [{ delete: true }]', 'needs the WORK target'],
  ])('refuses %j', (text, words) => {
    expect(errorOf(text).message).toContain(words);
  });

  it('refuses deep nesting, alias bombs and huge text', () => {
    expect(errorOf(`${start}x: ${'['.repeat(100)}${']'.repeat(100)}`).message).toContain('nested');
    expect(errorOf(`${start}x: ${'['.repeat(15_000)}${']'.repeat(15_000)}`).message).toContain('nested');
    expect(errorOf(`${start}x: [${'1,'.repeat(400_000)}]`).message).toContain('YAML tokens');
    expect(manifestOf(`${start}title: |\n${'  x = [1]\n'.repeat(50_000)}`).title).toHaveLength(400_000);
    const bomb = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
    expect(errorOf(`${start}a0: &a0 x\n${bomb.join('\n')}`).message).toContain('expanded');
    expect(errorOf(`${start}#${'x'.repeat(2_000_000)}`).message).toContain('at most');
  });

  it('answers any text with a manifest or a place inside the text', () => {
    const pieces = [
      'tasks:',
      'import:',
      'state:',
      'outputs:',
      'type: exec',
      'command: x',
      'from: vance:a',
      'to: b',
    ];
    const marks = [
      '\n',
      '\n  ',
      '\n    ',
      '- ',
      ' ',
      '[',
      ']',
      '{',
      '}',
      ',',
      ':',
      '? ',
      '&a ',
      '*a',
      '<<: ',
      '"',
      '|',
      '!!set ',
      '!!omap ',
      '1',
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces, ...marks), { maxLength: 16, size: 'max' }), (parts) => {
        const text = start + parts.join('');
        const parsed = parseManifest(text);
        expect(parsed.ok ? 1 : parsed.error.line).toBeLessThanOrEqual(text.split('\n').length);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

it('describes every top-level key for the editor', () => {
  const schema = manifestJsonSchema();
  expect(schema.required).toEqual(['workspace']);
  expect(schema.properties?.title).toMatchObject({ type: ['string', 'number', 'boolean'] });
  for (const property of Object.values(schema.properties!)) expect(property).toHaveProperty('description');
});
