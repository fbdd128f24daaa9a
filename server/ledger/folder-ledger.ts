/** The ledger on any folder: observes it, asks the rules, and stores their answer. */
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { outOfDate } from '@/lib/ledger/changes';
import { parse, scopeSchema } from '@/lib/ledger/fields';
import { resultOf, resultProblems, resultSchema } from '@/lib/ledger/result';
import {
  expectRevision,
  type Resumed,
  reportPaths,
  resumeWork,
  startWork,
  updateWork,
} from '@/lib/ledger/rules';
import { workProblems } from '@/lib/ledger/validate';
import { type Binding, startSchema, type Work } from '@/lib/ledger/work';
import { snapshotOf } from '@/server/runner/evidence/snapshot';
import { runStore } from './folder-store';
import { candidateIn, findRoot, type Place } from './root';
import { storeAsOwner } from './tree-owner';

export interface RunPlace extends Place {
  runId: string;
}

export interface Validity {
  valid: boolean;
  run_id: string;
  revision?: number;
  status?: Work['status'];
  problems: string[];
}

async function openRun(place: RunPlace) {
  const root = findRoot(place);
  const store = runStore(root, place.runId);
  const work = await store.read();
  const reports = (patch?: unknown) => store.hashReports(reportPaths(work, patch));
  const candidate = () => candidateIn(root, work.scope);
  const observe = async (patch?: unknown) => ({
    reports: await reports(patch),
    candidate: await candidate(),
  });
  return { root, store, work, reports, candidate, observe };
}

export async function initRun(place: Place & { runId?: string }, payload: unknown): Promise<Work> {
  const root = findRoot(place);
  const id = place.runId ?? randomUUID();
  const store = runStore(root, id);
  const { scope } = parse(startSchema, payload, 'The payload');
  const work = startWork(id, payload, await candidateIn(root, scope));
  await storeAsOwner(root, null, work, store.create);
  return work;
}

export async function showRun(place: RunPlace): Promise<Work> {
  return (await openRun(place)).work;
}

export async function updateRun(place: RunPlace, expectedRevision: number, patch: unknown): Promise<Work> {
  const { root, store, work, observe } = await openRun(place);
  expectRevision(work, expectedRevision);
  const next = updateWork(work, expectedRevision, patch, await observe(patch));
  await storeAsOwner(root, work, next, store.replace);
  if (next.status === 'complete') await store.offerResult(resultOf(next));
  return next;
}

export async function validateRun(
  place: RunPlace,
  { current, result }: { current?: boolean; result?: unknown } = {},
): Promise<Validity> {
  try {
    const { work, reports, candidate } = await openRun(place);
    const problems = workProblems(work, await reports());
    for (const key of ['project', 'candidate'] as const) {
      const { digest, files } = work[key].snapshot;
      if (snapshotOf(files).digest !== digest)
        problems.push(`The digest of "${key}" is not that of its files.`);
    }
    if (current) problems.push(...outOfDate(work.candidate, await candidate()));
    if (result !== undefined)
      problems.push(...resultProblems(work, parse(resultSchema, result, 'The result')));
    const { run_id, revision, status } = work;
    return { valid: problems.length === 0, run_id, revision, status, problems };
  } catch (error) {
    // A record or a result that breaks its schema is this command's answer, not a misuse of it.
    if (!(error instanceof Refusal) || error.code !== 'bad_input') throw error;
    return { valid: false, run_id: place.runId, problems: [error.message] };
  }
}

export async function resumeRun(place: RunPlace, context: unknown): Promise<Resumed> {
  const { work, observe } = await openRun(place);
  return resumeWork(work, context, await observe());
}

export async function snapshotProject(place: Place, context: unknown): Promise<Binding> {
  const { scope } = parse(z.object({ scope: scopeSchema }), context, 'The payload');
  return candidateIn(findRoot(place), scope);
}
