import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readlinkSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { createBlobs } from '@/server/documents/blobs';
import { capturePaths, readOwned } from '@/server/runner/evidence/capture';
import { readEntries } from '@/server/runner/evidence/files';
import { restorePaths } from '@/server/runner/evidence/restore';
import { snapshotOf } from '@/server/runner/evidence/snapshot';
import { workspaceFiles } from '@/server/runner/evidence/workspace-files';
import { createSandbox } from '@/server/sandbox';
import { taskUser } from '@/server/sandbox/task-user';
import { gitProject, scratchFolder } from '@/tests/ledger/ledger-project';

const sandbox = await createSandbox({ sandbox: 'auto', network: 'none', networkAllow: [] });
afterAll(() => sandbox.close());

function workspace() {
  const p = gitProject();
  chmodSync(p.project, 0o755);
  const files = workspaceFiles(sandbox, p.project);
  const blobs = createBlobs(scratchFolder());
  const handOver = () =>
    taskUser && execFileSync('chown', ['-hR', `${taskUser.uid}:${taskUser.gid}`, p.project]);
  /** Runs `edit` as a phase that owns these paths. */
  async function phase(owns, edit) {
    handOver();
    const capture = JSON.parse(JSON.stringify(await capturePaths(files, blobs, owns)));
    edit();
    handOver();
    const left = await readOwned(files, capture);
    return { capture, restore: () => restorePaths(files, blobs, capture, left) };
  }
  return { ...p, files, phase };
}

test('owned paths go back to how they were before the phase, and nothing else does', async () => {
  const p = workspace();
  p.write('src/a.txt', 'from an earlier phase');
  for (const name of ['src/key', 'src/gone/deep.txt', 'src/swap', 'src/tree/leaf']) p.write(name, name);
  chmodSync(p.at('src/key'), 0o600);
  symlinkSync('a.txt', p.at('src/link'));
  const { capture, restore } = await p.phase(['src', 'out.csv'], () => {
    for (const name of ['key', 'gone', 'swap', 'tree', 'link'])
      rmSync(p.at(`src/${name}`), { recursive: true });
    for (const name of ['src/a.txt', 'src/swap/x', 'src/tree', 'src/new/y', 'out.csv', 'foreign'])
      p.write(name, 'bad');
    symlinkSync('/nowhere', p.at('src/link'));
  });
  expect(capture.trees).toEqual([{ folder: '.', pre_phase_sha: p.head }]);
  expect((await restore()).conflicts).toEqual([]);
  expect(await readOwned(p.files, capture)).toEqual(capture.items);
  expect([p.read('src/a.txt'), p.read('src/swap'), p.read('foreign')]).toEqual([
    'from an earlier phase',
    'src/swap',
    'bad',
  ]);
  expect([statSync(p.at('src/key')).mode & 0o777, readlinkSync(p.at('src/link'))]).toEqual([0o600, 'a.txt']);
  expect([existsSync(p.at('out.csv')), existsSync(p.at('src/new'))]).toEqual([false, false]);
  expect(await restore()).toEqual({ restored: [], conflicts: [] });
});

test('what somebody changed after the phase is reported and kept', async () => {
  const p = workspace();
  const { restore } = await p.phase(['src'], () =>
    ['src/a.txt', 'src/new/made'].map((it) => p.write(it, 'bad')),
  );
  p.write('src/a.txt', 'mine');
  p.write('src/new/notes', 'mine');
  const { restored, conflicts } = await restore();
  expect(restored).toEqual(['src/new/made']);
  expect(conflicts.map(({ path }) => path)).toEqual(['src/a.txt', 'src/new', 'src/new/notes']);
  expect([p.read('src/a.txt'), p.read('src/new/notes')]).toEqual(['mine', 'mine']);
});

test('a commit is reported, and history is left alone', async () => {
  const p = workspace();
  const { restore } = await p.phase(['src'], () => [p.write('src/a.txt', 'bad'), p.commit()]);
  const head = p.git('rev-parse', 'HEAD');
  expect((await restore()).conflicts).toEqual([{ path: '.git', reason: expect.stringContaining(head) }]);
  expect([p.git('rev-parse', 'HEAD'), p.read('src/a.txt')]).toEqual([head, 'one\n']);
});

test('nothing is captured or written through a link', async () => {
  const p = workspace();
  p.write('other/b.txt', 'foreign');
  const { restore } = await p.phase(['src/a.txt'], () => {
    rmSync(p.at('src'), { recursive: true });
    symlinkSync('other', p.at('src'));
  });
  expect((await restore()).conflicts).toEqual([
    { path: 'src/a.txt', reason: '"src" is no longer a folder.' },
  ]);
  expect(readdirSync(p.at('other'))).toEqual(['b.txt']);
  for (const path of ['src/b.txt', '../up', '.git/HEAD']) {
    await expect(p.phase([path], () => {})).rejects.toMatchObject({ code: 'bad_input' });
  }
});

test('a workspace gives the snapshot that a scan of its folder gives', async () => {
  const p = workspace();
  p.write('skip/x', '');
  p.write('empty', '');
  chmodSync(p.at('src/a.txt'), 0o755);
  symlinkSync('/nowhere', p.at('link'));
  const scope = { paths: ['.'], excluded: ['skip'] };
  const { snapshot } = await p.snapshot(scope);
  await p.phase([], () => {});
  expect(snapshotOf(await readEntries(p.files, scope))).toEqual(snapshot);
});
