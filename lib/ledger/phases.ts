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
  const commit = same(old.commit, phase.commit) ? undefined : phase.commit;
  if (commit && commit.snapshot !== snapshot.digest) {
    problems.push(`${what} has a commit for a snapshot that is not the candidate's.`);
  }
  if (commit || phase.status === 'complete') {
    const open = (phase.gates ?? []).flatMap((gate) => whyGateIsOpen(after, gate) ?? []);
    problems.push(...open.map((why) => `${what} must stay open. ${why}`));
  }
  return problems;
}

/** Adds what the ledger itself knows. */
export function stampPhase(before: Work, after: Work, name: string, phase: Phase): Phase {
  const starts = phaseBefore(before, name).status === 'pending' && phase.status === 'in_progress';
  return starts && after.candidate.head ? { ...phase, pre_phase_sha: after.candidate.head } : phase;
}
