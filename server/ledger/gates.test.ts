import { expect, test } from 'vitest';
import { gitProject } from '@/tests/ledger/ledger-project';

const complete = { status: 'complete' };

async function gated(payload = {}) {
  const p = gitProject();
  await p.init({ required_gates: ['test'], ...payload });
  const job = { job: 'ci/test', revision: p.head, attempt: 1 };
  return { ...p, job, gate: (test) => p.update({ gates: { test } }) };
}

test('required gates only grow, and before they run', async () => {
  const p = await gated();
  for (const required_gates of [[], ['lint'], ['lint', 'test']]) {
    await expect(p.update({ required_gates })).rejects.toThrow('only grow');
  }
  await expect(p.update({ required_gates: ['test', 'test'] })).rejects.toThrow('twice');
  const required_gates = ['test', 'lint'];
  await expect(p.update({ required_gates, gates: { lint: await p.passed() } })).rejects.toThrow(
    'before it runs',
  );
  expect(await p.update({ required_gates })).toMatchObject({ required_gates });
});

test('only a passed gate lets a run complete', async () => {
  const p = await gated();
  await expect(p.update(complete)).rejects.toThrow('"test" is pending');
  await p.gate({ status: 'unavailable' });
  await expect(p.update(complete)).rejects.toThrow('"test" is unavailable');
  await p.gate({ ...(await p.passed()), status: 'failed' });
  await expect(p.update(complete)).rejects.toThrow('"test" failed');
  await expect(p.gate({ status: 'passed' })).rejects.toThrow('its own "evidence"');
  await p.gate(await p.passed());
  expect(await p.update(complete)).toMatchObject(complete);
});

test.each(['snapshot', 'head', 'evidence'])('a gate cannot pass without its %s', async (key) => {
  const p = await gated();
  await expect(p.gate({ ...(await p.passed()), [key]: null })).rejects.toThrow(`"${key}"`);
});

test.each([
  ['an edit', (p) => p.write('src/a.txt', 'two')],
  ['a commit', (p) => p.commit()],
])('after %s, a gate must run again', async (_, change) => {
  const p = await gated();
  await p.gate(await p.passed());
  change(p);
  await expect(p.update(complete)).rejects.toThrow('another candidate');
  const { evidence, ...binding } = await p.passed();
  await expect(p.gate(binding)).rejects.toThrow('its own "evidence"');
  await p.gate({ evidence, ...binding });
  expect(await p.update(complete)).toMatchObject(complete);
});

test('a remote job names its attempt and the exact revision', async () => {
  const p = await gated();
  await expect(p.gate(await p.passed({ ...p.job, attempt: null }))).rejects.toThrow();
  await expect(p.gate(await p.passed({ ...p.job, revision: null }))).rejects.toThrow('"revision"');
  const revision = p.commit();
  await expect(p.gate(await p.passed(p.job))).rejects.toThrow('not its "head"');
  await p.gate(await p.passed({ ...p.job, revision }));
  expect(await p.update(complete)).toMatchObject(complete);
});

test('a failed gate also names its command, or its job and attempt', async () => {
  const p = await gated();
  const failed = async (evidence) => p.gate({ ...(await p.passed(evidence)), status: 'failed' });
  await expect(failed({ details: 'It broke' })).rejects.toThrow('a "command" or a "job"');
  await expect(failed({ ...p.job, attempt: null })).rejects.toThrow('"attempt"');
});

test("a pass cannot borrow an earlier job's evidence", async () => {
  const p = await gated();
  await p.gate({ ...(await p.passed(p.job)), status: 'failed' });
  await expect(p.gate(await p.passed())).rejects.toThrow('still names a remote job');
  await expect(p.gate(await p.passed({ job: p.job.job }))).rejects.toThrow('its own "evidence"');
  expect((await p.gate(await p.passed({ ...p.job, attempt: 2 }))).gates.test.status).toBe('passed');
});

test('a remote job cannot verify uncommitted files, even by being recorded ahead of them', async () => {
  const p = await gated();
  p.write('src/a.txt', 'two');
  const remote = await p.passed(p.job);
  await expect(p.gate(remote)).rejects.toThrow('differ from HEAD');
  p.write('src/a.txt', 'one\n');
  await p.gate(remote);
  p.write('src/a.txt', 'two');
  await expect(p.update(complete)).rejects.toThrow('cannot be complete');
  await p.gate(await p.passed({ command: 'npm test', job: null }));
  expect(await p.update(complete)).toMatchObject(complete);
});

test('phases move in order, give a reason to be skipped, and are final once closed', async () => {
  const p = gitProject();
  await p.init({ phases: { a: {}, constructor: {} } });
  const phase = (a) => p.update({ phases: { a } });
  await expect(phase(complete)).rejects.toThrow('from pending to complete');
  await expect(phase({ status: 'skipped' })).rejects.toThrow('"reason"');
  await phase({ status: 'in_progress' });
  await expect(p.update(complete)).rejects.toThrow('"a" is in_progress');
  await phase(complete);
  await p.update({ phases: { constructor: { status: 'skipped', reason: 'Not needed' } } });
  await expect(phase({ status: 'in_progress' })).rejects.toThrow('final');
  await expect(p.update({ phases: { constructor: { reason: 'Other' } } })).rejects.toThrow('final');
  expect(await p.update(complete)).toMatchObject(complete);
});

test('an interruption keeps the run open until it is cleared', async () => {
  const p = gitProject();
  await p.init();
  await expect(p.update({ interruption: { reason: 'Stop', phase: 'x' } })).rejects.toThrow('not a phase');
  await p.update({ interruption: { reason: 'Stop' } });
  await expect(p.update(complete)).rejects.toThrow('interrupted');
  expect(await p.update({ ...complete, interruption: null })).toMatchObject(complete);
});

test('a phase starts from HEAD, and records a commit only after its gates', async () => {
  const p = await gated({ phases: { fix: { owns: ['src'], gates: ['test'] } } });
  const phase = (fix) => p.update({ phases: { fix } });
  const start = p.commit();
  await expect(phase({ status: 'in_progress', pre_phase_sha: p.head })).rejects.toThrow(start);
  expect((await phase({ status: 'in_progress' })).phases.fix.pre_phase_sha).toBe(start);
  for (const change of [{ pre_phase_sha: p.head }, { owns: ['.'] }, { gates: [] }]) {
    await expect(phase(change)).rejects.toThrow('cannot be changed');
  }
  p.write('src/a.txt', 'two');
  await expect(phase(complete)).rejects.toThrow('must stay open');
  const passed = await p.passed();
  const commit = { sha: p.commit(), snapshot: passed.snapshot };
  await expect(phase({ commit })).rejects.toThrow('must stay open');
  await p.gate(passed);
  await expect(phase({ commit: { ...commit, snapshot: '0'.repeat(64) } })).rejects.toThrow('commit at HEAD');
  await expect(phase({ commit: { ...commit, sha: start } })).rejects.toThrow('commit at HEAD');
  expect((await phase({ ...complete, commit })).phases.fix.commit).toEqual(commit);
});
