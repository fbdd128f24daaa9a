import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { packagePath } from '@/server/package-root';
import { gitProject, scratchFolder, terms } from './ledger-project';

// Each command is a process that compiles its source first.
vi.setConfig({ testTimeout: 240_000 });

function ledger(project: string, command: string, payload?: unknown, ...flags: string[]) {
  const args = ['--import', 'tsx', 'server/cli/main.ts', 'ledger', command, '--project', project, ...flags];
  if (payload) {
    const file = join(scratchFolder(), 'payload.json');
    writeFileSync(file, typeof payload === 'string' ? payload : JSON.stringify(payload));
    args.push('--payload', file);
  }
  return new Promise((resolve) =>
    execFile(process.execPath, args, { cwd: packagePath() }, (failure, out, error) =>
      resolve({ code: failure?.code ?? 0, json: out && JSON.parse(out), error }),
    ),
  );
}

test('the command takes a run from start to finish, and answers by exit code', async () => {
  const p = gitProject();
  const out = ['--out', 'records'];
  const { json: work } = await ledger(p.project, 'init', `\uFEFF${JSON.stringify(terms)}\r\n`, ...out);
  const run = (command, payload?, ...flags) =>
    ledger(p.project, command, payload, '--run-id', work.run_id, ...out, ...flags);
  expect((await ledger(p.project, 'snapshot', terms, ...out)).json).toEqual(work.candidate);
  expect((await run('resume', terms)).json.work).toEqual(work);
  expect(await run('update', '{"status": ', '--expected-revision', '0')).toMatchObject({
    code: 2,
    error: expect.stringContaining('not JSON'),
  });
  const done = await run('update', { status: 'complete' }, '--expected-revision', '0');
  expect((await run('show')).json).toEqual(done.json);
  const checks = ['--current', '--result', p.at(`records/runs/${work.run_id}/result.json`)];
  expect(await run('validate', null, ...checks)).toMatchObject({
    code: 0,
    json: { valid: true, revision: 1 },
  });
  p.write('src/a.txt', 'two');
  expect(await run('validate', null, ...checks)).toMatchObject({
    code: 1,
    json: { problems: ['"src/a.txt" was changed.'] },
  });
});

test('of several processes that update one revision, exactly one writes', async () => {
  const p = gitProject();
  // Hashing this takes long enough for all of them to have read the same revision.
  p.write('large.bin', Buffer.alloc(100_000_000));
  await p.init();
  const flags = ['--run-id', 'r1', '--expected-revision', '0'];
  const answers = await Promise.all(
    [0, 1, 2].map((n) => ledger(p.project, 'update', { plan: [n] }, ...flags)),
  );
  expect(answers.map(({ code }) => code).sort()).toEqual([0, 1, 1]);
  expect(JSON.parse(p.read('.daodan/runs/r1/work.json'))).toEqual(
    answers.find(({ code }) => code === 0).json,
  );
});
