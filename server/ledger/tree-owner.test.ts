import { cpSync, existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gitProject, scratchFolder, terms } from '@/tests/ledger/ledger-project';
import { initRun, showRun, updateRun } from './folder-ledger';

const phases = { look: {}, fix: { owns: ['src'] } };
const fixing = { phases: { fix: { status: 'in_progress' } } };

async function twoRuns() {
  const p = gitProject();
  const place = { ...p.place, runId: 'r2' };
  await p.init({ phases });
  await initRun(place, { ...terms, phases });
  const other = async (patch) => updateRun(place, (await showRun(place)).revision, patch);
  return { ...p, other };
}

test('while a run edits the tree, another may look at it but not edit it', async () => {
  const p = await twoRuns();
  p.write('.daodan/runs/damaged/work.json', '{');
  await p.update(fixing);
  await p.other({ phases: { look: { status: 'in_progress' } } });
  await expect(p.other(fixing)).rejects.toThrow('"r1" is editing this tree in its phase "fix"');
  const started = { ...terms, phases: { fix: { status: 'in_progress', owns: ['docs'] } } };
  await expect(initRun({ ...p.place, runId: 'r3' }, started)).rejects.toMatchObject({ code: 'conflict' });
  expect(existsSync(p.at('.daodan/runs/r3'))).toBe(false);
  await p.update({ phases: { more: { status: 'in_progress', owns: ['docs'] } } });
  await p.update({ phases: { fix: { status: 'complete' }, more: { status: 'complete' } } });
  expect((await p.other(fixing)).phases.fix.status).toBe('in_progress');
});

test('an interrupted run lets go of the tree, and needs it back to go on', async () => {
  const p = await twoRuns();
  await p.update(fixing);
  await p.update({ interruption: { reason: 'Power cut' } });
  await p.other(fixing);
  await expect(p.update({ interruption: null })).rejects.toThrow('"r2" is editing');
});

test('a record that came along with a copy of the project holds nothing there', async () => {
  const p = await twoRuns();
  await p.update(fixing);
  const copy = { project: scratchFolder(), runId: 'r3' };
  cpSync(p.project, copy.project, { recursive: true });
  await initRun(copy, { ...terms, phases });
  expect((await updateRun(copy, 0, fixing)).phases.fix.status).toBe('in_progress');
});

test('of two runs that claim the tree at once, one gets it', async () => {
  const p = await twoRuns();
  const claims = await Promise.allSettled([p.update(fixing), p.other(fixing)]);
  expect(claims.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
});
