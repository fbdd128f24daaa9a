import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '@/server/package-root';
import { startStandIn } from '../models/stand-in';
import { block, page } from '../pages';
import { commandLine, scratchFolder } from '../runner/kit';
import { serveGit } from '../runner/servers';

const scratch = scratchFolder();
const forge = await serveGit('unused');

test('the example is verified, goes out of date, and fails its gate', async () => {
  const example = packagePath('examples/verified-run');
  const files = Object.fromEntries(
    readdirSync(example).map((name) => [name, readFileSync(join(example, name))]),
  );
  const { damogran, folder, read } = commandLine(scratch, files);
  const verify = (...args: string[]) => damogran('verify', 'books.workpage.md', ...args);
  expect((await verify('--check')).code).toBe(1);
  const { runId, status } = JSON.parse((await verify('--json')).out);
  expect([status, (await verify('--check')).code]).toEqual(['verified', 0]);
  const result = `.daodan/runs/${runId}/result.json`;
  expect(
    (await damogran('ledger', 'validate', '--project', '.', '--run-id', runId, '--result', result)).code,
  ).toBe(0);

  writeFileSync(join(folder, 'entries.csv'), read('entries.csv').replace('900', '901'));
  expect(await verify('--check')).toMatchObject({
    code: 1,
    out: expect.stringMatching(/^Out of date\n.*entries.csv/),
  });
  expect(await verify()).toMatchObject({
    code: 1,
    out: expect.stringMatching(/Incomplete.*off by 1.00.*"balances.csv" was put back/s),
  });
});

test('a git export waits for the gates, and a failed phase goes back to its clone', async () => {
  const { url, git } = forge.repository('notes', { 'a.md': 'old\n' });
  const start = git('rev-parse', 'main').trim();
  const text = page(
    '---\nverify: { paths: [notes] }\n---',
    block('bash', 'echo more >> notes/a.md', {
      owns: ['notes/a.md'],
      import: [{ from: `git:${url}`, to: 'notes' }],
      export: [{ from: 'notes', to: `git:${url}` }],
    }),
    block('bash', 'test -e tried || { touch tried; exit 1; }', { gate: true }),
  );
  const { damogran, read } = commandLine(
    scratch,
    { 'page.md': text },
    { DAMOGRAN_NETWORK_ALLOW: forge.address },
  );
  const { runId, status } = JSON.parse((await damogran('verify', 'page.md', '--json')).out);
  expect([status, git('rev-parse', 'main').trim()]).toEqual(['incomplete', start]);
  expect((await damogran('verify', 'page.md', '--resume')).code).toBe(0);
  expect(git('show', 'main:a.md').trim()).toBe('old\nmore');
  expect(JSON.parse(read(`.daodan/runs/${runId}/work.json`)).phases).toMatchObject({
    'block-1': { pre_phase_sha: start },
    'block-1-export-1': { commit: { sha: git('rev-parse', 'main').trim() } },
  });
});

test("a worker's answer is its report", async () => {
  const model = await startStandIn();
  model.says('No findings.');
  const text = page(
    '---\ndispatch: { isolated: true, inline_workers: true }\n---',
    block('agent', 'Look', { task: { type: 'spawn', recipe: 'isolated-worker' } }),
    block('agent', 'Look', { task: { type: 'llm', recipe: 'isolated-worker', output: 'notes.md' } }),
  );
  const { damogran, read } = commandLine(scratch, { 'page.md': text }, model.env);
  const { runId, open } = JSON.parse(
    (await damogran('verify', 'page.md', '--json').finally(model.close)).out,
  );
  expect(open).toEqual([]);
  for (const at of [1, 2])
    expect(read(`.daodan/runs/${runId}/reports/block-${at}-task-1.md`)).toBe('No findings.');
});

test('workspaces whose names differ only in case do not wait for each other', async () => {
  const blocks = ['work', 'Work'].map((name) => block('bash', ':', { workspace: { name } }));
  const { damogran } = commandLine(scratch, { 'page.md': page(...blocks) });
  expect(JSON.parse((await damogran('verify', 'page.md', '--json')).out)).toMatchObject({ open: [] });
});
