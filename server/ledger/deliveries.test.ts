import { rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resultOf } from '@/lib/ledger/result';
import { sha256Of } from '@/server/runner/evidence/snapshot';
import { gitProject, terms } from '@/tests/ledger/ledger-project';
import { resumeRun, validateRun } from './folder-ledger';

const delivered = { status: 'delivered', output: 'review.md' };

async function running(payload = {}) {
  const p = gitProject();
  await p.init({ deliveries: { review: { role: 'audit/reviewer' } }, ...payload });
  const worker = (review) => p.update({ deliveries: { review } });
  await worker({ status: 'running' });
  p.report('review.md', 'The total is wrong.');
  return { ...p, worker };
}

test('a worker is declared before it starts, and owns its report alone', async () => {
  const p = await running();
  await expect(p.update({ deliveries: { late: { status: 'running' } } })).rejects.toThrow('declared');
  await p.worker({ output: 'review.md' });
  await expect(p.worker({ output: 'other.md' })).rejects.toThrow('cannot be changed');
  await expect(p.update({ deliveries: { late: { output: './review.md' } } })).rejects.toThrow(
    'report of "review"',
  );
  await p.update({ deliveries: { late: { output: 'late.md' } } });
  await expect(p.update({ deliveries: { late: { status: 'delivered' } } })).rejects.toThrow('from pending');
});

test('a failure is no delivery, and is kept through the retry', async () => {
  const p = await running();
  await expect(p.worker({ status: 'failed' })).rejects.toThrow('"reason"');
  const failed = await p.worker({ status: 'failed', reason: 'Timed out' });
  expect(resultOf(failed)).toMatchObject({ status: 'partial', uncovered: ['Delivery "review" is failed.'] });
  await expect(p.update({ status: 'complete' })).rejects.toThrow('"review" is failed');
  await expect(p.worker(delivered)).rejects.toThrow('from failed');
  await expect(p.worker({ status: 'running', attempts: [] })).rejects.toThrow('"attempts"');
  await p.worker({ status: 'running' });
  const work = await p.worker(delivered);
  expect(work.deliveries.review.attempts).toEqual([{ status: 'failed', reason: 'Timed out', revision: 2 }]);
  await expect(p.worker({ status: 'running' })).rejects.toThrow('final');
});

test('the ledger alone notes each failure, and the files that the last try began on', async () => {
  const p = await running();
  for (const key of ['input_snapshot', 'report_sha256']) {
    await expect(p.worker({ [key]: '0'.repeat(64) })).rejects.toThrow(`"${key}" cannot be changed`);
  }
  await p.worker({ status: 'failed', reason: 'Timed out' });
  p.write('src/a.txt', 'two');
  const { candidate } = await p.worker({ status: 'running' });
  const { deliveries } = await p.worker({ status: 'failed', reason: 'Crashed' });
  expect(deliveries.review).toMatchObject({
    input_snapshot: candidate.snapshot.digest,
    attempts: [{ reason: 'Timed out' }, { reason: 'Crashed' }],
  });
});

test("completing a run leaves the coordinator's own result alone", async () => {
  const p = await running();
  p.report('result.json', '{"summary": "Mine"}');
  await p.update({ deliveries: { review: delivered }, status: 'complete' });
  expect(p.read('.daodan/runs/r1/result.json')).toBe('{"summary": "Mine"}');
});

test('a report is a file inside the run that is none of its records', async () => {
  const p = await running();
  for (const name of ['result.json', 'x.lock', 'folder/a.md']) p.report(name);
  symlinkSync(p.at('src/a.txt'), p.at('.daodan/runs/r1/link.md'));
  symlinkSync(p.at('src'), p.at('.daodan/runs/r1/linked'));
  const outputs = ['absent.md', 'folder', 'link.md', 'linked/a.txt', '../../../src/a.txt', p.at('src/a.txt')];
  for (const output of [undefined, ...outputs, 'work.json', './result.json', 'x.lock']) {
    await expect(p.worker({ ...delivered, output }), output).rejects.toMatchObject({ code: 'bad_input' });
  }
  await p.worker({ ...delivered, output: 'folder/a.md' });
});

test.each([
  ['was changed', (p) => p.report('review.md', 'All fine.')],
  ['is not a file', (p) => rmSync(p.at('.daodan/runs/r1/review.md'))],
])('a delivered report that %s is noticed', async (words, change) => {
  const p = await running();
  await p.worker(delivered);
  change(p);
  expect((await validateRun(p.place)).problems.join()).toContain(words);
  await expect(p.update({ status: 'complete' })).rejects.toThrow(words);
  await expect(resumeRun(p.place, terms)).rejects.toThrow(words);
  await p.update({ interruption: { reason: 'The report is lost' } });
});

test('a report of a defect completes the run, and the result is bound to all of it', async () => {
  const p = await running({ required_gates: ['test'] });
  const work = await p.update({
    deliveries: { review: delivered },
    gates: { test: await p.passed() },
    status: 'complete',
  });
  const result = JSON.parse(p.read('.daodan/runs/r1/result.json'));
  const report = {
    delivery: 'review',
    path: 'review.md',
    sha256: sha256Of('The total is wrong.'),
    author: 'audit/reviewer',
    input_snapshot: work.project.snapshot.digest,
    adapter: 'verbatim',
  };
  expect(result).toMatchObject({ status: 'complete', checks: { test: 'passed' }, reports: [report] });
  const isValid = async (change) => (await validateRun(p.place, { result: { ...result, ...change } })).valid;
  expect(
    await isValid({ reports: [{ ...report, adapter: 'review/v2', payload: { severity: 'high' } }] }),
  ).toBe(true);
  const other = '0'.repeat(64);
  const reportChanges = [
    { sha256: other },
    { input_snapshot: other },
    { path: 'x' },
    { author: 'x' },
    { adapter: undefined },
  ];
  for (const change of [
    { run_id: 'r2' },
    { work_revision: 1 },
    { snapshot: other },
    { head: null },
    { status: 'partial' },
    { deliveries: {} },
    { checks: { test: 'failed' } },
    { reports: [] },
    { reports: [report, report] },
    ...reportChanges.map((it) => ({ reports: [{ ...report, ...it }] })),
  ]) {
    expect(await isValid(change), JSON.stringify(change)).toBe(false);
  }
});

test('a partial result cannot claim more than the record, or keep quiet about the rest', async () => {
  const p = await running({ required_gates: ['test'] });
  await p.update({ gates: { test: await p.passed() } });
  p.write('src/a.txt', 'two');
  const result = resultOf(await p.update({}));
  expect(result.checks).toEqual({ test: 'pending' });
  expect((await validateRun(p.place, { result })).valid).toBe(true);
  for (const change of [{ status: 'complete' }, { uncovered: [] }]) {
    expect((await validateRun(p.place, { result: { ...result, ...change } })).valid).toBe(false);
  }
});
