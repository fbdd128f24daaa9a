import { Refusal } from '@/lib/errors';
import { type Actor, signedIn } from '@/server/access/actor';
import { newId } from '@/server/db/ids';
import { type DocumentKey, openDocument } from '@/server/documents/read';
import type { ParamRequest } from '@/server/params';
import { openAgain, openNew } from '../opening';
import { planOf } from '../plan';
import { carryOut } from '../procedure';
import { bindWorkers } from '../workers';
import { confirmReach, jobRunner, withWorkspaces } from './jobs';
import { readPage, type VerifyDeps } from './page';
import { storedRecords, workOf } from './records';

export interface VerifyRequest {
  document: DocumentKey;
  resume?: boolean;
  /** A run that is resumed takes the form's values, which must still be its own. */
  params?: ParamRequest;
  confirm?: string;
}

/** Starts and resumes verified runs: one at a time for each page. */
export function createVerifiedRuns(deps: VerifyDeps, changed: (documentId: string) => void) {
  const { db, log } = deps;
  const active = new Map<string, { runId?: string; stopper: AbortController; done: Promise<void> }>();

  async function run(
    actor: Actor,
    documentId: string,
    request: VerifyRequest,
    signal: AbortSignal,
    opened: (runId: string) => void,
  ) {
    const { resume, confirm } = request;
    const person = signedIn(actor);
    const document = await openDocument(deps, actor, { id: documentId }, 'run');
    const params = await deps.params.forShownRun(documentId, resume ? 'current' : request.params);
    const stored = await readPage(deps, person, document, params);
    const { page } = stored;
    const plan = await planOf(page);
    const workers = await bindWorkers(page, plan);
    await confirmReach(deps, stored, plan, confirm);

    const last = resume
      ? await db.verifiedRun.findFirst({ where: { documentId }, orderBy: { seq: 'desc' } })
      : null;
    if (resume && !last) throw new Refusal('not_found', `"${page.name}" has no verified run to resume.`);
    const row = last ?? { id: newId(), documentId, userId: person.id, blobs: '{}' };
    const records = storedRecords(deps, row, () => changed(documentId));
    const opening = { page, plan, workers, records, runJob: jobRunner(deps, stored, signal) };
    await withWorkspaces(deps, stored, plan, signal, async () => {
      const journal = await (last ? openAgain(opening, await workOf(deps, last)) : openNew(opening));
      opened(row.id);
      await carryOut(journal);
    });
  }

  const stopped = () => new Refusal('conflict', 'The run was stopped.');

  return {
    active,

    /** Resolves with the page's id once the run has its workspaces and its record. */
    async start(actor: Actor, request: VerifyRequest): Promise<string> {
      const { id, kind, path } = await openDocument(deps, actor, request.document, 'run');
      if (kind !== 'page') throw new Refusal('bad_input', `"${path}" is not a page.`);
      if (active.has(id)) throw new Refusal('conflict', `A verified run of "${path}" is under way.`);
      return new Promise((resolve, reject) => {
        const stopper = new AbortController();
        const opened = (runId: string): void => {
          Object.assign(active.get(id) ?? {}, { runId });
          changed(id);
          resolve(id);
        };
        const done = run(actor, id, request, stopper.signal, opened)
          .catch((error: unknown) => {
            if (active.get(id)?.runId) log.error({ err: error, documentId: id }, 'verified run failed');
            reject(error);
          })
          .finally(() => {
            active.delete(id);
            changed(id);
          });
        active.set(id, { stopper, done });
      });
    },

    async stop(actor: Actor, key: DocumentKey): Promise<string> {
      const { id } = await openDocument(deps, actor, key, 'run');
      active.get(id)?.stopper.abort(stopped());
      return id;
    },

    async close(): Promise<void> {
      for (const { stopper } of active.values()) stopper.abort(stopped());
      await Promise.all([...active.values()].map(({ done }) => done));
    },
  };
}
