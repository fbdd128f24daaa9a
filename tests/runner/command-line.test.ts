import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { commandLine, scratchFolder } from './kit';

const scratch = scratchFolder();
const manifest = (command: string, more = '') =>
  `workspace: { name: w }\ntasks:\n  - type: exec\n    command: ${command}\n${more}`;
const page = (...manifests: string[]) =>
  `# Page\n\n${manifests.map((text) => `\`\`\`vance-compose\n${text}\`\`\`\n`).join('\nText\n\n')}`;

it('runs a compose document, and stores its outputs without touching the rest', async () => {
  const text =
    `\uFEFF# mine\n${manifest('echo "$T" | tee a', '    output: a\n    secrets: { T: api-key }\n')}`.replaceAll(
      '\n',
      '\r\n',
    );
  const { damogran, read } = commandLine(scratch, { 'a.compose.yaml': text }, { API_KEY: 'opensesame' });
  expect(await damogran('run', 'a.compose.yaml', '--write')).toMatchObject({ code: 0, out: '***\n' });
  const stored = read('a.compose.yaml');
  expect([stored.slice(0, text.length), stored.includes('uri: vance-workspace:/w/a\r\n')]).toEqual([
    text,
    true,
  ]);
  const { out, err } = await damogran('run', 'a.compose.yaml', '--write', '--json');
  expect(JSON.parse(out)).toMatchObject({
    running: false,
    success: true,
    workspace: 'w',
    tasks: [{ outputs: [{ path: 'a' }] }],
  });
  expect([err, read('a.compose.yaml')]).toEqual(['', stored]);
});

it('runs a page in order, up to a block or the first failure', async () => {
  const fixed = manifest('touch a', '    output: a\noutput: [{ path: a, uri: "vance-workspace:/w/a" }]\n');
  const text = page(
    fixed,
    manifest('echo skipped', 'autoRun: false\n'),
    manifest('ls', '    output: a\n'),
    manifest('exit 4'),
    manifest('echo never'),
  );
  const { damogran, read } = commandLine(scratch, { 'p.workpage.md': text });
  expect(await damogran('run', 'p.workpage.md', '--until', '3', '--write')).toMatchObject({
    code: 0,
    out: 'a\n',
  });
  expect(
    read('p.workpage.md')
      .match(/command: \w+|\$output/g)
      ?.slice(0, 5)
      .join(),
  ).toBe('command: touch,command: echo,command: ls,$output,command: exit');
  const { code, out } = await damogran('run', 'p.workpage.md', '--json');
  const { success, blocks } = JSON.parse(out);
  expect([code, success, ...blocks.map(({ status }: { status: string }) => status)]).toEqual([
    1,
    false,
    'success',
    'skipped',
    'success',
    'failure',
    'skipped',
  ]);
});

it("starts a page's relative paths at its app, and follows no link out of the root", async () => {
  const importing = (name: string) =>
    page(manifest('cat in', `import: [{ from: "vance:${name}", to: in }]\n`));
  const files = {
    'app/_app.yaml': '',
    'app/in.txt': 'found',
    'app/part/a.workpage.md': importing('in.txt'),
    'app/b.workpage.md': importing('link'),
    'private.txt': 'x',
  };
  const { damogran, folder } = commandLine(scratch, files);
  symlinkSync('../private.txt', join(folder, 'app/link'));
  expect(await damogran('run', 'app/part/a.workpage.md')).toMatchObject({ code: 0, out: 'found' });
  expect(await damogran('run', 'app/b.workpage.md', '--root', 'app')).toMatchObject({
    code: 1,
    err: expect.stringContaining('through a link'),
  });
});

it.each([
  [['bad.workpage.md'], 'bad.workpage.md, line 17, column 1: Unknown key "exports"'],
  [['bad.workpage.md', '--until', '3'], 'from 1 to 2'],
  [['latin.yaml'], 'not UTF-8'],
  [['prose.md'], 'no vance-compose blocks'],
  [['a.ipynb'], 'damogran import'],
  [['none.yaml'], 'There is no file'],
])('refuses %j and runs nothing', async (args, words) => {
  const files = {
    'bad.workpage.md': page(manifest('echo ran'), manifest('ls', 'exports: []\n')),
    'latin.yaml': Buffer.from('title: é', 'latin1'),
    'prose.md': 'Hello',
    'a.ipynb': '{}',
  };
  expect(await commandLine(scratch, files).damogran('run', ...args)).toEqual({
    code: 2,
    out: '',
    err: expect.stringContaining(words),
  });
});

it('has two commands take turns in a workspace, stops on an interrupt, and keeps an edit made meanwhile', async () => {
  const files = {
    'a.yaml': manifest('echo started; sleep 600'),
    'b.yaml': manifest('echo second | tee b', '    output: b\n'),
  };
  const { damogran, folder, read } = commandLine(scratch, files);
  const first = damogran('run', 'a.yaml');
  await vi.waitFor(() => expect(first.seen.out).toBe('started\n'), { timeout: 30_000 });
  const second = damogran('run', 'b.yaml', '--write');
  await vi.waitFor(() => expect(second.seen.err).toContain('Waiting'), { timeout: 30_000 });
  writeFileSync(join(folder, 'b.yaml'), 'title: Edited\n');
  first.child.kill('SIGINT');
  expect(await first).toMatchObject({ code: 1, err: expect.stringContaining('Stopped') });
  expect(await second).toMatchObject({
    code: 0,
    out: 'second\n',
    err: expect.stringContaining('changed during the run'),
  });
  expect(read('b.yaml')).toBe('title: Edited\n');
});

it('reports what is installed, and how to get what is missing', async () => {
  expect(await commandLine(scratch).damogran('doctor')).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^socat +(at \/|missing.*install socat).*^Python +3\.\d+/ms),
  });
  const without = await commandLine(scratch, {}, { DAMOGRAN_PYTHON: 'no-such-python' }).damogran('doctor');
  expect(without).toMatchObject({
    code: 1,
    out: expect.stringMatching(/^Python +missing. Install it with: .*python/m),
  });
});

it('keeps the variables of a page that asks for it, and stores what its blocks display', async () => {
  const python = (code: string) =>
    `workspace: { name: w }\ntasks:\n  - type: python\n    code: |\n      ${code}\n`;
  const blocks = page(
    python('n = 6'),
    python('n * 7'),
    python('type("A", (), {"_repr_html_": lambda _: "hi"})()'),
  );
  const files = { 'on.md': `---\nvariables: true\n---\n${blocks}`, 'off.md': blocks };
  const { damogran, read } = commandLine(scratch, files);
  expect(await damogran('run', 'on.md', '--write')).toMatchObject({ code: 0, out: '42\n' });
  expect(read('on.md')).toContain('kind: html');
  expect(await damogran('run', 'off.md')).toMatchObject({
    code: 1,
    err: expect.stringContaining('NameError'),
  });
});
