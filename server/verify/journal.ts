import { reportPaths, updateWork } from '@/lib/ledger/rules';
import type { Work } from '@/lib/ledger/work';
import { sha256Of } from '@/server/runner/evidence/snapshot';
import type { Candidate } from './candidate';
import type { Plan } from './plan';
import type { Page, Records, RunJob } from './types';
import type { Workers } from './workers';

/** All that the steps of one verified run share. */
export interface Journal {
  page: Page;
  plan: Plan;
  workers: Workers;
  candidate: Candidate;
  records: Records;
  runJob: RunJob;
  work: Work;
  reports: Map<string, string>;
}

/** Ends the run at a phase, and says why. */
export class Halt extends Error {
  constructor(
    readonly phase: string,
    reason: string,
    readonly notes: string[] = [],
  ) {
    super(reason);
  }
}

export async function hashReports(work: Work, records: Records): Promise<Map<string, string>> {
  const hashes = new Map<string, string>();
  for (const path of reportPaths(work)) {
    const text = await records.get(path);
    if (text !== null) hashes.set(path, sha256Of(text));
  }
  return hashes;
}

/** Puts a patch through the ledger's rules, for the candidate as last seen, and stores the next revision. */
export async function record(journal: Journal, patch: object): Promise<void> {
  const { work, candidate, reports, records } = journal;
  const next = updateWork(work, work.revision, patch, { candidate: candidate.now(), reports });
  await records.save(next);
  journal.work = next;
}

export function patchFor<T>(ids: string[], patch: (id: string) => T): Record<string, T> {
  return Object.fromEntries(ids.map((id) => [id, patch(id)]));
}
