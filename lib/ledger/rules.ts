/** Pure transitions: each takes a record and what was observed, and gives the next record or throws a Refusal. */
import { Refusal, type RefusalCode } from '@/lib/errors';
import { outOfDate, workspaceProblems } from './changes';
import { deliveryChangeProblems, reportProblems, stampDelivery } from './deliveries';
import { parse, refuseDeep, runId } from './fields';
import { requiredGateProblems, verdictProblems } from './gates';
import { isObject, merge, own, same } from './json';
import { fixedProblems } from './moves';
import { phaseChangeProblems, stampPhase } from './phases';
import { openItems, recordProblems, workProblems } from './validate';
import {
  type Binding,
  type Gate,
  type Observed,
  resumeSchema,
  startSchema,
  WORK_SCHEMA,
  type Work,
  workSchema,
} from './work';

const FIXED: (keyof Work)[] = [
  'schema',
  'run_id',
  'revision',
  'operation',
  'objective',
  'scope',
  'authorizations',
  'project',
  'candidate',
];

/** The bindings are long and no patch can change them, so an update does not parse them again. */
const unboundSchema = workSchema.omit({ project: true, candidate: true });

function refuse(code: RefusalCode, problems: string[]): void {
  if (problems.length > 0) throw new Refusal(code, problems.join('\n'));
}

function mapValues<T>(record: Record<string, T>, change: (name: string, value: T) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(name, value)]));
}

function patched(work: Work, patch: unknown): Work {
  if (!isObject(patch)) throw new Refusal('bad_input', 'The patch must be a JSON object.');
  refuseDeep(patch, 'The patch');
  const { project, candidate, ...rest } = merge(work, patch) as Work;
  return { ...parse(unboundSchema, rest, 'The patch'), project, candidate };
}

function advance(before: Work, patch: unknown, now: Observed): Work {
  const asked = patched(before, patch);
  const after = { ...asked, candidate: now.candidate };
  const sentGates = (patch as { gates?: Record<string, Partial<Gate> | undefined> }).gates ?? {};
  refuse('bad_input', [
    ...fixedProblems('The run', FIXED, before, asked),
    ...requiredGateProblems(before, after),
    ...Object.entries(after.phases).flatMap(([name, phase]) =>
      phaseChangeProblems(before, after, name, phase),
    ),
    ...Object.entries(after.deliveries).flatMap(([name, it]) => deliveryChangeProblems(before, name, it)),
    ...Object.entries(sentGates).flatMap(([name, sent]) => verdictProblems(before, after, name, sent ?? {})),
  ]);
  const next: Work = {
    ...after,
    revision: before.revision + 1,
    phases: mapValues(after.phases, (name, phase) => stampPhase(before, after, name, phase)),
    deliveries: mapValues(after.deliveries, (name, delivery) => stampDelivery(before, name, delivery, now)),
  };
  // A report that went missing earlier blocks completion, but must not block recording what went wrong.
  const toCheck = Object.entries(next.deliveries).filter(
    ([name]) => next.status === 'complete' || own(before.deliveries, name)?.status !== 'delivered',
  );
  refuse('bad_input', [
    ...recordProblems(next),
    ...toCheck.flatMap(([name, delivery]) => reportProblems(name, delivery, now.reports)),
  ]);
  return next;
}

export function startWork(id: string, payload: unknown, project: Binding): Work {
  const { phases, deliveries, required_gates, gates, ...terms } = parse(startSchema, payload, 'The payload');
  const blank: Work = {
    schema: WORK_SCHEMA,
    revision: 0,
    run_id: parse(runId, id, 'The run id'),
    status: 'in_progress',
    interruption: null,
    ...terms,
    phases: {},
    deliveries: {},
    required_gates: [],
    gates: {},
    project,
    candidate: project,
  };
  const now = { candidate: project, reports: new Map() };
  return { ...advance(blank, { phases, deliveries, required_gates, gates }, now), revision: 0 };
}

export function expectRevision(work: Work, expected: number): void {
  if (work.revision === expected) return;
  throw new Refusal(
    'stale',
    `The run is at revision ${work.revision}, not ${expected}. Nothing was written.`,
  );
}

/** The reports whose hashes the rules will ask for, once `patch` is applied. */
export function reportPaths(work: Work, patch: unknown = {}): string[] {
  const deliveries = Object.values(patched(work, patch).deliveries);
  return deliveries.flatMap(({ status, output }) => (status === 'delivered' && output ? [output] : []));
}

export function updateWork(work: Work, expectedRevision: number, patch: unknown, now: Observed): Work {
  expectRevision(work, expectedRevision);
  if (work.status === 'complete') throw new Refusal('conflict', 'A complete run is final. Start a new one.');
  refuse('conflict', workspaceProblems(work.project, now.candidate));
  return advance(work, patch, now);
}

export interface Resumed {
  work: Work;
  pending_phases: string[];
  pending_deliveries: string[];
  pending_gates: string[];
}

export function resumeWork(work: Work, context: unknown, now: Observed): Resumed {
  const { authorizations, scope = work.scope } = parse(resumeSchema, context, 'The payload');
  refuse('conflict', [
    ...(same(authorizations, work.authorizations) ? [] : ['The authorizations differ. Start a new run.']),
    ...(same(scope, work.scope) ? [] : ['The scope differs. Start a new run.']),
    ...outOfDate(work.candidate, now.candidate),
    ...workProblems(work, now.reports),
  ]);
  const open = openItems(work);
  const ids = (kind: string) => open.filter((item) => item.kind === kind).map(({ id }) => id);
  return {
    work,
    pending_phases: ids('phase'),
    pending_deliveries: ids('delivery'),
    pending_gates: ids('gate'),
  };
}
