import { own } from './json';
import type { Binding, Gate, Work } from './work';

const REMOTE_UNBOUND =
  'a remote job cannot verify files that differ from HEAD. Run the check here, or record it as unavailable';

function isFor(gate: Gate, candidate: Binding): boolean {
  return gate.snapshot === candidate.snapshot.digest && (gate.head ?? null) === candidate.head;
}

function lacksRemoteBinding(gate: Gate, candidate: Binding): boolean {
  return Boolean(gate.evidence?.job) && !(candidate.head && candidate.head_matches_snapshot);
}

/** The gate's status for the record's candidate: a verdict on another candidate is none on this one. */
export function gateStatusOf({ gates, candidate }: Work, name: string): Gate['status'] {
  const gate = own(gates, name);
  if (gate?.status !== 'passed') return gate?.status ?? 'pending';
  return isFor(gate, candidate) && !lacksRemoteBinding(gate, candidate) ? 'passed' : 'pending';
}

/** Null for a gate that holds. */
export function whyGateIsOpen(work: Work, name: string): string | null {
  const status = gateStatusOf(work, name);
  if (status === 'passed') return null;
  if (own(work.gates, name)?.status === 'passed') return `Gate "${name}" passed for another candidate.`;
  return `Gate "${name}" ${status === 'failed' ? 'failed' : `is ${status}`}.`;
}

export function gateProblems(name: string, { status, snapshot, head, evidence }: Gate): string[] {
  if (status !== 'passed' && status !== 'failed') return [];
  const what = `Gate "${name}"`;
  if (!snapshot) return [`${what} needs the "snapshot" digest of the candidate that it ran on.`];
  if (!evidence?.command && !evidence?.job) return [`${what} needs "evidence" with a "command" or a "job".`];
  if (!evidence.job) return [];
  if (!evidence.revision || !evidence.attempt) return [`${what} needs its job's "revision" and "attempt".`];
  return evidence.revision === head ? [] : [`${what} has a job for a revision that is not its "head".`];
}

/** `sent` is the gate as the patch gave it, before merging could lend it an earlier run's evidence. */
export function verdictProblems(before: Work, after: Work, name: string, sent: Partial<Gate>): string[] {
  const [old, gate] = [own(before.gates, name), own(after.gates, name)];
  if (gate?.status !== 'passed') return [];
  if (old?.status === 'passed' && old.snapshot === gate.snapshot && old.head === gate.head) return [];
  const what = `Gate "${name}"`;
  const { candidate } = after;
  if (gate.evidence?.job && !sent.evidence?.job && sent.evidence?.command) {
    return [`${what} still names a remote job. Set "evidence.job" to null for a local check.`];
  }
  if (!(gate.evidence?.job ? sent.evidence?.job && sent.evidence.attempt : sent.evidence?.command)) {
    return [`${what} needs its own "evidence" each time that it passes.`];
  }
  if (gate.snapshot !== candidate.snapshot.digest) return [];
  if (candidate.head && !gate.head) return [`${what} needs the "head" of the candidate that it ran on.`];
  return lacksRemoteBinding(gate, candidate) ? [`${what}: ${REMOTE_UNBOUND}.`] : [];
}

export function requiredGateProblems(before: Work, after: Work): string[] {
  if (before.required_gates.some((name, index) => after.required_gates[index] !== name)) {
    return [
      `"required_gates" can only grow at its end. It must start with ${before.required_gates.join(', ')}.`,
    ];
  }
  return after.required_gates
    .slice(before.required_gates.length)
    .filter((name) => (own(after.gates, name)?.status ?? 'pending') !== 'pending')
    .map((name) => `Gate "${name}" must be required before it runs. Add it as pending first.`);
}
