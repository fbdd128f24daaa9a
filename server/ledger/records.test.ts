import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gitProject, scratchFolder, terms } from '@/tests/ledger/ledger-project';
import { initRun, resumeRun, showRun, updateRun, validateRun } from './folder-ledger';

test('a new run has empty containers, a baseline and a sentinel', async () => {
  const p = gitProject();
  p.write('src/a.txt', 'edited');
  const work = await p.init();
  expect(work).toMatchObject({
    schema: 'daodan/work/v1',
    revision: 0,
    status: 'in_progress',
    interruption: null,
  });
  expect([work.phases, work.plan, work.deliveries, work.required_gates, work.gates]).toEqual([
    {},
    [],
    {},
    [],
    {},
  ]);
  expect(work.project).toMatchObject({ head: p.head, uncommitted: { changed: ['src/a.txt'] } });
  expect(JSON.parse(p.read('.daodan/runs/r1/work.json'))).toEqual(work);
  expect(existsSync(p.at('.daodan/.daodan-root'))).toBe(true);
  await expect(p.init()).rejects.toThrow('exists already');
});

test.each(Object.keys(terms))('a run cannot start without %s', async (key) => {
  const p = gitProject();
  await expect(p.init({ [key]: undefined })).rejects.toThrow(`${key}: is missing`);
  expect(existsSync(p.at('.daodan'))).toBe(false);
});

test('an update merges objects, replaces arrays, and captures the candidate', async () => {
  const p = gitProject();
  const first = await p.init({ plan: ['a', 'b'], budget: { tokens: { in: 1, out: 2 } } });
  p.write('src/a.txt', 'two');
  const work = await p.update({ plan: ['c'], budget: { tokens: { out: 3 } } });
  expect([work.revision, work.plan, work.budget]).toEqual([1, ['c'], { tokens: { in: 1, out: 3 } }]);
  expect(work.project).toEqual(first.project);
  expect(work.candidate).toEqual(await p.snapshot());
  expect((await p.update({ ...work, plan: [] })).revision).toBe(2);
});

test.each([
  { run_id: 'r2' },
  { revision: 7 },
  { operation: 'repair' },
  { objective: 'Another' },
  { scope: { paths: ['src'] } },
  { authorizations: { commit: true } },
  { project: { head: null } },
  { candidate: { head_matches_snapshot: false } },
])('the patch %j is refused', async (patch) => {
  const p = gitProject();
  await p.init();
  await expect(p.update(patch)).rejects.toThrow('cannot be changed');
});

test('a malformed patch is refused by name', async () => {
  const p = gitProject();
  await p.init();
  await expect(p.update({ phase: {} })).rejects.toThrow('"phase"');
  await expect(p.update([])).rejects.toThrow('JSON object');
  await expect(p.update(JSON.parse(`{"plan":${'['.repeat(5000)}${']'.repeat(5000)}}`))).rejects.toThrow(
    'nested',
  );
});

test('a revision mismatch writes nothing, and a complete run is final', async () => {
  const p = gitProject();
  await p.init();
  await p.update({ status: 'complete' });
  const before = p.everyFile();
  await expect(updateRun(p.place, 0, { plan: [1] })).rejects.toMatchObject({ code: 'stale' });
  await expect(updateRun(p.place, 1, { plan: [1] })).rejects.toThrow('final');
  expect(p.everyFile()).toEqual(before);
});

test('of two updates that read one revision, only one is stored', async () => {
  const p = gitProject();
  await p.init();
  const updates = await Promise.allSettled([1, 2].map((step) => updateRun(p.place, 0, { plan: [step] })));
  const stored = updates.flatMap((update) => (update.status === 'fulfilled' ? update.value : []));
  expect(stored).toEqual([await showRun(p.place)]);
});

test("a copy of a record does not pass for another run's", async () => {
  const p = gitProject();
  await p.init();
  cpSync(p.at('.daodan/runs/r1'), p.at('.daodan/runs/r2'), { recursive: true });
  await expect(showRun({ ...p.place, runId: 'r2' })).rejects.toThrow('the record of "r1"');
});

test('records go where --out says, and only a folder of their own will do', async () => {
  const p = gitProject();
  const outside = scratchFolder();
  symlinkSync(outside, p.at('link'));
  for (const out of ['.', '..', outside, 'src', '.git/ledger', 'link', 'link/below']) {
    await expect(initRun({ ...p.place, out }, terms), out).rejects.toMatchObject({ code: 'forbidden' });
  }
  await expect(initRun({ ...p.place, runId: '../r' }, terms)).rejects.toThrow('run id');
  await initRun({ ...p.place, out: p.at('var/ledger') }, terms);
  expect(await validateRun({ ...p.place, out: 'var/ledger' }, { current: true })).toMatchObject({
    valid: true,
  });
  await expect(showRun(p.place)).rejects.toThrow('--out');
  symlinkSync(outside, p.at('var/ledger/runs/r2'));
  await expect(initRun({ ...p.place, out: 'var/ledger', runId: 'r2' }, terms)).rejects.toThrow('not a link');
  expect(readdirSync(outside)).toEqual([]);
});

test('history stays valid, while --current and resume notice each change', async () => {
  const p = gitProject();
  await p.init();
  const refusedWith = async (place, words) => {
    expect((await validateRun(place)).valid).toBe(true);
    expect((await validateRun(place, { current: true })).problems.join()).toContain(words);
    await expect(resumeRun(place, terms)).rejects.toThrow(words);
  };
  const copy = { ...p.place, project: scratchFolder() };
  cpSync(p.project, copy.project, { recursive: true });
  await refusedWith(copy, 'belongs to');
  await expect(updateRun(copy, 0, {})).rejects.toThrow('belongs to');
  p.write('src/a.txt', 'two');
  await refusedWith(p.place, '"src/a.txt" was changed');
  await p.update({});
  p.commit();
  await refusedWith(p.place, 'HEAD moved');
  p.git('init', '--separate-git-dir', `${scratchFolder()}/git`);
  await refusedWith(p.place, 'working tree');
});

test('resume lists what is open and changes no file', async () => {
  const p = gitProject();
  await p.init({
    phases: { a: { status: 'skipped', reason: 'Off' }, b: {} },
    deliveries: { w: {} },
    required_gates: ['g'],
  });
  const work = await p.update({ interruption: { reason: 'Power cut', phase: 'b' } });
  const before = p.everyFile();
  const open = { work, pending_phases: ['b'], pending_deliveries: ['w'], pending_gates: ['g'] };
  expect(await resumeRun(p.place, terms)).toEqual(open);
  expect(await resumeRun(p.place, { authorizations: { commit: false, edit: ['src'] } })).toEqual(open);
  await expect(resumeRun(p.place, {})).rejects.toThrow('authorizations: is missing');
  await expect(resumeRun(p.place, { authorizations: { edit: ['src'], commit: true } })).rejects.toThrow(
    'new run',
  );
  await expect(resumeRun(p.place, { ...terms, scope: { paths: ['src'] } })).rejects.toThrow('scope differs');
  expect(p.everyFile()).toEqual(before);
});

test.each([
  [(work) => ({ ...work, status: 'complete' }), 'Phase "a" is pending'],
  [(work) => ({ ...work, schema: 'other' }), 'schema'],
  [
    (work) => ({
      ...work,
      candidate: { ...work.candidate, snapshot: { ...work.candidate.snapshot, files: [] } },
    }),
    'digest',
  ],
])('a record that was edited by hand is invalid (%#)', async (edit, words) => {
  const p = gitProject();
  p.report('work.json', JSON.stringify(edit(await p.init({ phases: { a: {} } }))));
  expect(await validateRun(p.place)).toMatchObject({
    valid: false,
    problems: [expect.stringContaining(words)],
  });
});

test('a lock that a crash left behind does not block for ever', async () => {
  const p = gitProject();
  await p.init();
  const lock = p.at('.daodan/runs/r1/work.json.lock');
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  expect((await p.update({})).revision).toBe(1);
});
