import { deliveryProblems, reportProblems } from './deliveries';
import { gateProblems, whyGateIsOpen } from './gates';
import { own } from './json';
import { isClosed, phaseProblems } from './phases';
import type { Reports, Work } from './work';

export interface OpenItem {
  kind: 'phase' | 'delivery' | 'gate' | 'interruption';
  /** Empty for an interruption outside any phase. */
  id: string;
  message: string;
}

/** All that stands between the record and "complete". */
export function openItems(work: Work): OpenItem[] {
  const open: OpenItem[] = [];
  for (const [id, phase] of Object.entries(work.phases)) {
    if (!isClosed(phase)) open.push({ kind: 'phase', id, message: `Phase "${id}" is ${phase.status}.` });
  }
  for (const [id, { status }] of Object.entries(work.deliveries)) {
    if (status !== 'delivered')
      open.push({ kind: 'delivery', id, message: `Delivery "${id}" is ${status}.` });
  }
  for (const id of work.required_gates) {
    const message = whyGateIsOpen(work, id);
    if (message) open.push({ kind: 'gate', id, message });
  }
  if (work.interruption) {
    const { phase, reason } = work.interruption;
    open.push({ kind: 'interruption', id: phase ?? '', message: `The run was interrupted: ${reason}` });
  }
  return open;
}

/** What must hold in every revision, judged from the record alone. */
export function recordProblems(work: Work): string[] {
  const problems = [
    ...Object.entries(work.phases).flatMap(([name, phase]) => phaseProblems(name, phase)),
    ...deliveryProblems(work.deliveries),
    ...Object.entries(work.gates).flatMap(([name, gate]) => gateProblems(name, gate)),
  ];
  if (new Set(work.required_gates).size < work.required_gates.length) {
    problems.push('"required_gates" names a gate twice.');
  }
  const interrupted = work.interruption?.phase;
  if (interrupted && !own(work.phases, interrupted)) {
    problems.push(`The interruption names "${interrupted}", which is not a phase.`);
  }
  if (work.status === 'complete') {
    problems.push(...openItems(work).map(({ message }) => `The run cannot be complete. ${message}`));
  }
  return problems;
}

/** Judges the record as history. `outOfDate` of ./changes tells whether it still describes the present. */
export function workProblems(work: Work, reports: Reports): string[] {
  return [
    ...recordProblems(work),
    ...Object.entries(work.deliveries).flatMap(([name, delivery]) => reportProblems(name, delivery, reports)),
  ];
}
