import { own } from './json';
import { fixedProblems, moveProblems } from './moves';
import { type Delivery, type Observed, type Reports, transitions, type Work } from './work';

/** The records, their drafts and locks, and the sentinel, in any case since some file systems ignore it. */
const COORDINATOR_FILE = /^\.$|^(work|result)\.json($|[./])|\.lock$|(^|\/)\.daodan-root$/i;

function deliveryBefore(before: Work, name: string): Delivery {
  return own(before.deliveries, name) ?? { status: 'pending', attempts: [] };
}

export function deliveryProblems(deliveries: Work['deliveries']): string[] {
  const problems: string[] = [];
  const owners = new Map<string, string>();
  for (const [name, { status, output, reason }] of Object.entries(deliveries)) {
    const what = `Delivery "${name}"`;
    if (status === 'failed' && !reason) problems.push(`${what} needs a "reason" for its failure.`);
    if (status === 'delivered' && !output) problems.push(`${what} needs an "output" that names its report.`);
    if (!output) continue;
    if (COORDINATOR_FILE.test(output)) problems.push(`${what}: "${output}" is not a worker's report.`);
    const owner = owners.get(output.toLowerCase());
    if (owner) problems.push(`${what}: "${output}" is the report of "${owner}".`);
    owners.set(output.toLowerCase(), name);
  }
  return problems;
}

export function reportProblems(name: string, delivery: Delivery, reports: Reports): string[] {
  if (delivery.status !== 'delivered' || !delivery.output) return [];
  const hash = reports.get(delivery.output);
  if (hash && hash === delivery.report_sha256) return [];
  const problem = hash ? 'was changed after it was delivered' : 'is not a file inside the run';
  return [`Delivery "${name}": its report "${delivery.output}" ${problem}.`];
}

export function deliveryChangeProblems(before: Work, name: string, delivery: Delivery): string[] {
  const what = `Delivery "${name}"`;
  if (!own(before.deliveries, name) && delivery.status !== 'pending') {
    return [`${what} must be declared as pending before its worker starts.`];
  }
  const old = deliveryBefore(before, name);
  return [
    ...moveProblems(what, transitions.delivery, old, delivery),
    ...fixedProblems(what, ['attempts', 'input_snapshot', 'report_sha256'], old, delivery),
    ...(old.output ? fixedProblems(what, ['output'], old, delivery) : []),
  ];
}

/** Adds what the ledger itself knows: what the worker saw, what it wrote, and each time that it failed. */
export function stampDelivery(before: Work, name: string, delivery: Delivery, now: Observed): Delivery {
  const { status, reason, attempts, output } = delivery;
  if (status === deliveryBefore(before, name).status) return delivery;
  switch (status) {
    case 'pending':
      return { ...delivery, reason: null };
    case 'running':
      return { ...delivery, reason: null, input_snapshot: now.candidate.snapshot.digest };
    case 'delivered':
      return { ...delivery, report_sha256: output && now.reports.get(output) };
    case 'failed':
      if (!reason) return delivery;
      return { ...delivery, attempts: [...attempts, { status, reason, revision: before.revision + 1 }] };
  }
}
