import { labelOf } from '@/lib/documents/names';
import { atLeast } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import type { GivenParams, ParamValues } from '@/lib/params/types';
import { resolveParams, withoutDefaults } from '@/lib/params/values';
import type { RunStatus } from '@/lib/runs/types';
import { type Actor, signedIn } from '@/server/access/actor';
import { openDocument } from '@/server/documents/read';
import { entryFields, toEntry } from '@/server/documents/store';
import { requireConfirmation } from '@/server/runs/confirmation';
import type { RunDeps } from '@/server/runs/deps';
import { approvalOf, scheduledBlocks } from './approval';
import { inWords, nextTimes, type Timing } from './timing';

const openToEdit = (deps: RunDeps, actor: Actor, id: string) => openDocument(deps, actor, { id }, 'write');

/** Sets, changes or resumes a document's schedule. From then on it runs as this person. */
export async function setSchedule(
  deps: RunDeps,
  actor: Actor,
  request: Timing & { documentId: string; params?: GivenParams; confirm?: string },
): Promise<void> {
  const { documentId, cron, timeZone } = request;
  const document = await openToEdit(deps, actor, documentId);
  const person = signedIn(actor);
  const [nextAt] = nextTimes(request, new Date());
  const blocks = document.kind === 'file' ? [] : await scheduledBlocks(deps, document);
  if (blocks.length === 0) throw new Refusal('bad_input', `"${document.path}" has no block to run.`);
  const declared = await deps.params.declared(documentId);
  if (!declared) throw new Refusal('bad_input', 'Mend the manifest first.');
  const values = withoutDefaults(declared, resolveParams(declared, request.params));
  await requireConfirmation(deps, person, document, blocks, request.confirm);
  const data = {
    ...{ userId: person.id, cron, timeZone, nextAt, halted: null, alert: null, alertAt: null },
    params: JSON.stringify(values),
    approved: JSON.stringify(blocks.map((block) => approvalOf(document, block))),
  };
  await deps.db.schedule.upsert({ where: { documentId }, create: { documentId, ...data }, update: data });
}

export async function getSchedule(deps: RunDeps, actor: Actor, documentId: string) {
  await openToEdit(deps, actor, documentId);
  const row = await deps.db.schedule.findUnique({
    where: { documentId },
    include: { user: { select: { id: true, name: true } } },
  });
  const form = await deps.params.formOf(documentId);
  if (!row) return { form, schedule: null };
  const { cron, timeZone, user, nextAt, halted, lastAt, alert, alertAt } = row;
  const schedule = {
    ...{ cron, timeZone, user, nextAt, halted, lastAt, alert, alertAt },
    words: inWords(row),
    params: JSON.parse(row.params) as ParamValues,
    lastStatus: row.lastStatus as RunStatus | null,
  };
  return { form, schedule };
}

export async function pauseSchedule(deps: RunDeps, actor: Actor, documentId: string): Promise<void> {
  await openToEdit(deps, actor, documentId);
  await deps.db.schedule.updateMany({ where: { documentId }, data: { nextAt: null } });
}

export async function removeSchedule(deps: RunDeps, actor: Actor, documentId: string): Promise<void> {
  await openToEdit(deps, actor, documentId);
  await deps.db.schedule.deleteMany({ where: { documentId } });
}

export async function dismissAlert(deps: RunDeps, actor: Actor, documentId: string): Promise<void> {
  await openToEdit(deps, actor, documentId);
  await deps.db.schedule.updateMany({ where: { documentId }, data: { alert: null, alertAt: null } });
}

/** The schedules that failed or paused by themselves, of all documents that this person could mend. */
export async function listAlerts({ db, policy }: RunDeps, actor: Actor) {
  signedIn(actor);
  const projectIds = (await policy.grants(actor)).map((grant) => grant.projectId);
  const rows = await db.schedule.findMany({
    where: { alert: { not: null }, document: { trashId: '', projectId: { in: projectIds } } },
    include: { document: { select: entryFields } },
    orderBy: { alertAt: 'desc' },
  });
  const grants = await Promise.all(rows.map((row) => policy.grantAt(actor, row.document)));
  return rows
    .filter((_, index) => atLeast(grants[index]?.role ?? null, 'editor'))
    .map(({ documentId, document, alert, alertAt, halted, lastStatus }) => ({
      ...{ documentId, projectId: document.projectId, path: document.path },
      label: labelOf(toEntry(document)),
      message: alert,
      at: alertAt,
      paused: halted !== null,
      succeededSince: lastStatus === 'success',
    }));
}
