import { setTimeout as sleep } from 'node:timers/promises';
import { atLeast } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import { resultOf } from '@/lib/ledger/result';
import { reportPaths } from '@/lib/ledger/rules';
import type { PageVerdict } from '@/lib/verify/types';
import { type Actor, personFields } from '@/server/access/actor';
import { sha256 } from '@/server/access/keys';
import { type DocumentKey, openDocument } from '@/server/documents/read';
import { verdictOf } from '../verdict';
import { createChanges } from './changes';
import { readPage, type VerifyDeps } from './page';
import { storedRecords, workOf } from './records';
import { createVerifiedRuns } from './runs';

export function createVerify(deps: VerifyDeps) {
  const changes = createChanges(deps);
  const { active, ...runs } = createVerifiedRuns(deps, changes.room.wake);

  const findRow = (documentId: string, id?: string) =>
    deps.db.verifiedRun.findFirst({
      where: { documentId, id },
      orderBy: { seq: 'desc' },
      include: { user: { select: personFields } },
    });

  /** Inputs are looked up with the rights of whoever ran the page, so that every reader gets the same verdict. */
  async function judge(actor: Actor, key: DocumentKey, fresh: boolean): Promise<PageVerdict | null> {
    const document = await openDocument(deps, actor, key);
    // Asked before the record is read too, which would otherwise look broken off if its run ended in between.
    const wasActive = active.get(document.id);
    const row = await findRow(document.id);
    if (!row) return null;
    const isRunning = (wasActive ?? active.get(document.id))?.runId === row.id;
    const { restsOn, workspaces } = changes.follow(document.id, fresh);
    const { values } = await deps.params.formOf(document.id);
    const { page, basis } = await readPage(deps, row.user, document, values);
    // Outside an app, a workspace is one person's.
    const isEditor =
      atLeast(document.role, 'editor') && (document.app !== null || actor.person?.id === row.userId);
    const [work, records] = [await workOf(deps, row), storedRecords(deps, row)];
    const verdict = await verdictOf(work, { ...page, workspaces }, records, { isEditor, isRunning });
    for (const id of Object.keys(basis.imports)) restsOn.add(id);
    return {
      ...verdict,
      showsEvidence: isEditor,
      startedBy: { id: row.userId, name: row.user.name },
      startedAt: row.startedAt.toISOString(),
    };
  }

  return {
    ...runs,

    /** Hashes the workspaces anew. Gives a run that is under way some time to end. */
    async check(actor: Actor, key: DocumentKey, waitSeconds = 0): Promise<PageVerdict | null> {
      const running = active.get((await openDocument(deps, actor, key)).id);
      if (running) await Promise.race([running.done, sleep(waitSeconds * 1000, null, { ref: false })]);
      return judge(actor, key, true);
    },

    /** Held open until the verdict is another. `identify` is asked anew, as a poll can outlast a sign-in. */
    async watch(identify: () => Promise<Actor>, id: string, seen: string | null, signal?: AbortSignal) {
      return changes.room.hold(id, seen, signal, async () => {
        const verdict = await judge(await identify(), { id }, false);
        return { cursor: sha256(JSON.stringify(verdict)), verdict };
      });
    },

    /** The whole record lists the workspaces' files, so it is for those who may browse them. */
    async record(actor: Actor, key: DocumentKey, runId?: string) {
      const document = await openDocument(deps, actor, key, 'write');
      const row = await findRow(document.id, runId);
      if (!row) throw new Refusal('not_found', `"${document.path}" has no such verified run.`);
      if (document.app === null && row.userId !== actor.person?.id)
        throw new Refusal('forbidden', 'Outside a workbook, only whoever started a run may read its record.');
      const [work, records] = [await workOf(deps, row), storedRecords(deps, row)];
      const reports: Record<string, string | null> = {};
      for (const path of reportPaths(work)) reports[path] = await records.get(path);
      return { work, result: resultOf(work), reports };
    },
  };
}
