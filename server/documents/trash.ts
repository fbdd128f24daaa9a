import { APP_FILE, cleanPath, nameOf } from '@/lib/documents/paths';
import { atLeast } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import type { Actor } from '@/server/access/actor';
import type { Action, Place } from '@/server/access/policy';
import type { TrashEntry } from '@/server/db/generated/client';
import { newId } from '@/server/db/ids';
import { taken } from './create';
import type { DocumentDeps } from './deps';
import { atOrInside, freePath, obstacleTo } from './store';
import { stale } from './write';

/** Deletes a document or a folder, restorably, and gives the id of its trash entry. */
export async function trash(
  deps: DocumentDeps,
  actor: Actor,
  given: Place,
  expected?: string[],
): Promise<string> {
  const { db, events, policy, collab } = deps;
  const place = { projectId: given.projectId, path: cleanPath(given.path) };
  await policy.require(actor, 'write', place);
  const doomed = await db.document.findMany({
    where: atOrInside(place),
    select: { id: true, path: true, kind: true },
  });
  if (doomed.length === 0) throw new Refusal('not_found', `There is no document or folder "${place.path}".`);
  for (const { id, path, kind } of doomed) {
    // An app takes its shares and secrets with it.
    if (kind === 'app') await policy.require(actor, 'manage', { projectId: place.projectId, path });
    await collab.flush(id);
  }
  const entry = { ...place, id: newId(), appId: (await policy.appAt(place))?.id ?? '' };
  await db.$transaction(async (tx) => {
    const where = { ...atOrInside(place), ...(expected && { hash: { in: expected } }) };
    if (!(await tx.document.updateMany({ where, data: { trashId: entry.id } })).count) throw stale();
    await tx.trashEntry.create({ data: entry });
  });
  events.emit('access');
  events.emit('tree', place.projectId);
  return entry.id;
}

/** The area whose editors may see an entry: its app wherever that is now, or else the project. */
async function areaOf({ policy }: DocumentDeps, { projectId, appId }: TrashEntry) {
  return { projectId, app: (await policy.appsOf(projectId)).find(({ id }) => id === appId)?.folder };
}

export async function entryFor(
  deps: DocumentDeps,
  actor: Actor,
  action: Action,
  id: string,
): Promise<TrashEntry> {
  const entry = await deps.db.trashEntry.findUnique({ where: { id } });
  await deps.policy.requireOver(actor, action, entry ? await areaOf(deps, entry) : { projectId: '' });
  return entry as TrashEntry;
}

export async function listTrash(deps: DocumentDeps, actor: Actor, projectId: string) {
  await deps.policy.readableFolders(actor, projectId);
  const visible: { id: string; path: string; trashedAt: Date }[] = [];
  for (const entry of await deps.db.trashEntry.findMany({
    where: { projectId },
    orderBy: { trashedAt: 'desc' },
  })) {
    const grant = await deps.policy.grantOver(actor, await areaOf(deps, entry));
    if (atLeast(grant?.role ?? null, 'editor'))
      visible.push({ id: entry.id, path: entry.path, trashedAt: entry.trashedAt });
  }
  return visible;
}

/** Puts it back where it was, under a numbered name if that one is taken, and gives the path. */
export async function restore(deps: DocumentDeps, actor: Actor, id: string): Promise<string> {
  const { db, events, policy } = deps;
  const { projectId, path: was } = await entryFor(deps, actor, 'write', id);
  const path = await freePath(db, { projectId, path: was });
  const holdsApp = await db.document.count({ where: { projectId, trashId: id, kind: 'app' } });
  await policy.require(actor, holdsApp ? 'manage' : 'write', { projectId, path });
  await db.$transaction(async (tx) => {
    const obstacle = await obstacleTo(tx, { projectId, path: nameOf(was) === APP_FILE ? was : path });
    if (obstacle) throw taken(path, obstacle);
    await tx.$executeRaw`
      UPDATE "Document" SET "trashId" = '', "path" = ${path} || substr("path", length(CAST(${was} AS TEXT)) + 1)
      WHERE "projectId" = ${projectId} AND "trashId" = ${id}`;
    await tx.trashEntry.delete({ where: { id } });
  });
  events.emit('access');
  events.emit('tree', projectId);
  return path;
}
