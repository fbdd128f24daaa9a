import { whyGateIsOpen } from './gates';
import { own, same } from './json';
import { fixedProblems, moveProblems } from './moves';
import { type Phase, transitions, type Work } from './work';

function phaseBefore(before: Work, name: string): Phase {
  return own(before.phases, name) ?? { status: 'pending' };
}

export function isClosed({ status }: Phase): boolean {
  return transitions.phase[status].length === 0;
}

export function phaseProblems(name: string, { status, reason }: Phase): string[] {
  return status === 'skipped' && !reason ? [`Phase "${name}" needs a "reason" to be skipped.`] : [];
}

/** A phase commits after its gates, so they may have passed on the same bytes at the HEAD before that commit. */
function openGates(work: Work, { gates = [], commit, pre_phase_sha = null }: Phase): string[] {
  const uncommitted = { ...work, candidate: { ...work.candidate, head: pre_phase_sha } };
  return gates
    .filter((gate) => !commit || whyGateIsOpen(uncommitted, gate))
    .flatMap((gate) => whyGateIsOpen(work, gate) ?? []);
}

export function phaseChangeProblems(before: Work, after: Work, name: string, phase: Phase): string[] {
  const what = `Phase "${name}"`;
  const old = phaseBefore(before, name);
  const problems = moveProblems(what, transitions.phase, old, phase);
  if (isClosed(old)) return problems;
  if (old.status === 'in_progress') {
    problems.push(...fixedProblems(what, ['owns', 'gates', 'pre_phase_sha'], old, phase));
  }
  const { head, snapshot } = after.candidate;
  const starts = old.status === 'pending' && phase.status === 'in_progress';
  if (starts && head && phase.pre_phase_sha && phase.pre_phase_sha !== head) {
    problems.push(`${what} starts at ${head}, so that is its "pre_phase_sha".`);
  }
  const newCommit = phase.commit && !same(old.commit, phase.commit);
  if (newCommit && (phase.commit?.snapshot !== snapshot.digest || (head && phase.commit.sha !== head))) {
    problems.push(`${what} can only record the commit at HEAD, with the candidate's snapshot.`);
  }
  if (newCommit || phase.status === 'complete') {
    problems.push(...openGates(after, phase).map((why) => `${what} must stay open. ${why}`));
  }
  return problems;
}

/** Adds what the ledger itself knows. */
export function stampPhase(before: Work, after: Work, name: string, phase: Phase): Phase {
  const starts = phaseBefore(before, name).status === 'pending' && phase.status === 'in_progress';
  return starts && after.candidate.head ? { ...phase, pre_phase_sha: after.candidate.head } : phase;
}
