import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { compareSnapshots } from '@/lib/ledger/changes';
import { entryOf, snapshotOf } from '@/server/runner/evidence/snapshot';
import { gitProject, scratchFolder, terms } from '@/tests/ledger/ledger-project';
import { snapshotProject } from './folder-ledger';

const sha256 = (content) => createHash('sha256').update(content).digest('hex');
const pathsOf = ({ snapshot }) => snapshot.files.map(({ path }) => path);

test.each(['sha1', 'sha256'])('a clean %s repository matches HEAD, whatever its files', async (format) => {
  const p = gitProject(`--object-format=${format}`);
  const large = Buffer.alloc(2_500_000, 'abc');
  p.write('large.bin', large);
  p.write('empty', '');
  p.write('tab\tand "é"\n.txt', 'x');
  chmodSync(p.at('empty'), 0o755);
  symlinkSync('src', p.at('link'));
  const head = p.commit();
  const found = await p.snapshot();
  expect(found).toMatchObject({ head, head_matches_snapshot: true, worktree: p.at('.git') });
  expect(found.snapshot.files).toEqual([
    { path: '.gitignore', kind: 'file', sha256: sha256('*.log\n'), executable: false },
    { path: 'empty', kind: 'file', sha256: sha256(''), executable: true },
    { path: 'large.bin', kind: 'file', sha256: sha256(large), executable: false },
    { path: 'link', kind: 'symlink', sha256: sha256('src'), executable: false },
    { path: 'src/a.txt', kind: 'file', sha256: sha256('one\n'), executable: false },
    { path: 'tab\tand "é"\n.txt', kind: 'file', sha256: sha256('x'), executable: false },
  ]);
});

const edit = (p) => p.write('src/a.txt', 'two\n');
const changed = { changed: ['src/a.txt'] };
test.each([
  ['an edit', edit, changed],
  ['a staged edit', (p) => [edit(p), p.git('add', '.')], changed],
  ['an untracked file', (p) => p.write('new.txt', ''), { added: ['new.txt'] }],
  ['an ignored file', (p) => p.write('src/x.log', ''), { added: ['src/x.log'] }],
  ['a named pipe', (p) => execFileSync('mkfifo', [p.at('pipe')]), { added: ['pipe'] }],
  ['a removed file', (p) => rmSync(p.at('src/a.txt')), { removed: ['src/a.txt'] }],
  ['assume-unchanged', (p) => [p.git('update-index', '--assume-unchanged', 'src/a.txt'), edit(p)], changed],
  ['skip-worktree', (p) => [p.git('update-index', '--skip-worktree', 'src/a.txt'), edit(p)], changed],
  [
    'the executable bit',
    (p) => [p.git('config', 'core.fileMode', 'false'), chmodSync(p.at('src/a.txt'), 0o755)],
    changed,
  ],
  [
    'converted line ends',
    (p) => [p.git('config', 'core.autocrlf', 'true'), p.write('src/a.txt', 'one\r\n')],
    changed,
  ],
  [
    'a replaced commit',
    (p) => [edit(p), p.git('replace', p.head, p.commit()), p.git('reset', '--soft', p.head)],
    changed,
  ],
])('%s changes the digest and departs from HEAD', async (_, change, uncommitted) => {
  const p = gitProject();
  const before = await p.snapshot();
  change(p);
  const after = await p.snapshot();
  const changes = { added: [], changed: [], removed: [], ...uncommitted };
  expect(after.snapshot.digest).not.toBe(before.snapshot.digest);
  expect(after).toMatchObject({ head_matches_snapshot: false, uncommitted: changes });
  expect(compareSnapshots(before.snapshot, after.snapshot)).toEqual(changes);
});

test("a link's blob does not vouch for a file with the same bytes", async () => {
  const p = gitProject();
  symlinkSync('src', p.at('link'));
  p.commit();
  const before = await p.snapshot();
  rmSync(p.at('link'));
  p.write('link', 'src');
  const after = await p.snapshot();
  expect(after.head_matches_snapshot).toBe(false);
  expect(compareSnapshots(before.snapshot, after.snapshot).changed).toEqual(['link']);
  expect(after.snapshot.digest).not.toBe(before.snapshot.digest);
});

test("inside another repository's hook, HEAD is still the project's", async () => {
  const [p, other] = [gitProject(), gitProject()];
  vi.stubEnv('GIT_DIR', other.at('.git'));
  const found = await p.snapshot().finally(() => vi.unstubAllEnvs());
  expect(found.worktree).toBe(p.at('.git'));
});

test('only the scope counts, and never the records', async () => {
  const p = gitProject();
  await p.init();
  expect(pathsOf(await p.snapshot())).toEqual(['.gitignore', 'src/a.txt']);
  p.write('src-old/a.txt', '');
  p.write('src/build/gone.js', '');
  p.commit();
  rmSync(p.at('src/build/gone.js'));
  p.write('src/build/out.js', '');
  rmSync(p.at('.gitignore'));
  const found = await p.snapshot({ paths: ['./src/', 'src/a.txt', 'later.txt'], excluded: ['src/build'] });
  expect(pathsOf(found)).toEqual(['src/a.txt']);
  expect(found.head_matches_snapshot).toBe(true);
});

test('a project may be a folder of a repository, a repository with no commit, or neither', async () => {
  const p = gitProject();
  const inner = await snapshotProject({ project: p.at('src') }, terms);
  expect([pathsOf(inner), inner.head_matches_snapshot]).toEqual([['a.txt'], true]);
  const project = scratchFolder();
  writeFileSync(`${project}/a`, '');
  const unbound = { head: null, head_matches_snapshot: false };
  expect(await snapshotProject({ project }, terms)).toMatchObject({ ...unbound, worktree: null });
  execFileSync('git', ['init', '--quiet', project]);
  expect(await snapshotProject({ project }, terms)).toMatchObject({
    ...unbound,
    worktree: `${project}/.git`,
  });
  expect(await snapshotProject({ project }, { scope: { paths: ['absent'] } })).toMatchObject(unbound);
});

test.each(['../up', '/etc', 'link/a.txt', '.daodan/runs', '.git'])(
  'a scope of %s is refused',
  async (path) => {
    const p = gitProject();
    symlinkSync('src', p.at('link'));
    await expect(p.snapshot({ paths: [path] })).rejects.toMatchObject({ code: 'bad_input' });
  },
);

test('a snapshot can be made of values, in any order', () => {
  const [a, b] = [entryOf('block/1', 'manifest', 'tasks: []'), entryOf('year', 'parameter', '2024')];
  expect(snapshotOf([a, b])).toEqual(snapshotOf([b, a]));
  const later = snapshotOf([a, entryOf('year', 'parameter', '2025')]);
  expect(compareSnapshots(snapshotOf([a, b]), later)).toEqual({ added: [], changed: ['year'], removed: [] });
  expect(() => snapshotOf([a, a])).toThrow('Two inputs');
});
