import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '@/lib/errors';
import { startWork, updateWork } from './rules';

const digests = ['a', 'b'].map((letter) => letter.repeat(64));
const heads = ['c', 'd'].map((letter) => letter.repeat(40));
const mostly = (usual, ...others) =>
  fc.oneof({ weight: 9, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));
const name = mostly('a', 'b');

const world = fc.record({
  digest: mostly(...digests),
  head: mostly(...heads),
  report: mostly(...digests, null),
});
const observed = ({ digest, head, report }) => ({
  candidate: {
    root: '/p',
    worktree: '/p/.git',
    head,
    head_matches_snapshot: digest === digests[0],
    uncommitted: null,
    snapshot: { digest, files: [] },
  },
  reports: new Map(report ? ['a', 'b'].map((id) => [`${id}.md`, report]) : []),
});

const gate = fc.record({
  status: mostly('passed', 'failed', 'unavailable', 'pending'),
  snapshot: mostly(...digests),
  head: mostly(...heads),
  evidence: fc.constantFrom(
    { command: 'test', job: null },
    { job: 'ci', revision: heads[0], attempt: 1 },
    null,
  ),
});
const step = fc.oneof(
  fc
    .tuple(name, fc.constantFrom('pending', 'in_progress', 'complete', 'skipped'), mostly('Why', null))
    .map(([id, status, reason]) => ({ phases: { [id]: { status, reason } } })),
  fc
    .tuple(name, fc.constantFrom('running', 'delivered', 'running', 'delivered', 'failed', 'pending'))
    .map(([id, status]) => ({ deliveries: { [id]: { status, reason: 'Why', output: `${id}.md` } } })),
  fc.tuple(name, gate).map(([id, it]) => ({ gates: { [id]: it } })),
  fc.constantFrom(
    ...[[], ['b'], ['a', 'b']].map((required_gates) => ({ required_gates })),
    ...[{ reason: 'Crash' }, null].map((interruption) => ({ interruption })),
    ...[{}, [], null].flatMap((empty) => [{ phases: empty }, { deliveries: empty }]),
    { phases: { a: null } },
  ),
);

test('no sequence of updates completes a run while anything is open', () => {
  let completed = 0;
  const steps = fc.array(fc.tuple(step, world), { minLength: 10, maxLength: 50, size: 'max' });
  const property = fc.property(steps, (sequence) => {
    const terms = {
      operation: 'verify',
      objective: 'x',
      scope: { paths: ['.'] },
      authorizations: {},
      budget: {},
    };
    const declared = { phases: { a: {} }, deliveries: { a: {} }, required_gates: ['a'] };
    let work = startWork(
      'r',
      { ...terms, ...declared },
      observed({ digest: digests[0], head: heads[0] }).candidate,
    );
    const ever = { phases: new Set(['a']), deliveries: new Set(['a']), gates: new Set(['a']) };
    const attempt = (patch, now) => {
      try {
        return updateWork(work, work.revision, patch, observed(now));
      } catch (error) {
        if (error instanceof Refusal) return null;
        throw error;
      }
    };
    for (const [patch, now] of sequence) {
      // Every step also tries to finish, and the sequence goes on from the run that did not.
      const done = attempt({ ...patch, status: 'complete' }, now);
      work = attempt(patch, now) ?? work;
      for (const key of ['phases', 'deliveries']) for (const id in work[key]) ever[key].add(id);
      for (const id of work.required_gates) ever.gates.add(id);
      if (!done) continue;
      completed++;
      expect(done.interruption).toBeNull();
      for (const id of ever.phases) expect(['complete', 'skipped']).toContain(done.phases[id].status);
      for (const id of ever.deliveries) {
        expect(done.deliveries[id]).toMatchObject({ status: 'delivered', report_sha256: now.report });
      }
      for (const id of ever.gates) {
        const { evidence, ...binding } = done.gates[id];
        expect(binding).toEqual({ status: 'passed', snapshot: now.digest, head: now.head });
        if (evidence.job) expect([evidence.revision, now.digest]).toEqual([now.head, digests[0]]);
        else expect(evidence.command).toBe('test');
      }
    }
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
  expect(completed).toBeGreaterThan(100);
});
