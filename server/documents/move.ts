import { describe } from '@/lib/documents/describe';
import { cleanPath, isWithin, kindByName } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import type { Actor } from '@/server/access/actor';
import type { Transaction } from '@/server/db';
import { taken } from './create';
import type { DocumentDeps } from './deps';
import { inside, obstacleTo } from './store';

async function moveDocument(tx: Transaction, document: DocumentEntry, to: string): Promise<void> {
  // Shares hang on an app's file, so moving it alone would share another folder.
  if (document.kind === 'app' || kindByName(to) === 'app') {
    throw new Refusal('bad_input', '_app.yaml stays with its folder. Move or rename the folder instead.');
  }
  if (
    (document.kind === 'page') !== (kindByName(to) === 'page') ||
    (document.kind === 'file' && kindByName(to))
  ) {
    throw new Refusal(
      'bad_input',
      'A rename cannot change what kind of document this is. Keep the ending of its name.',
    );
  }
  const { text } = await tx.document.findUniqueOrThrow({
    where: { id: document.id },
    select: { text: true },
  });
  await tx.document.updateMany({ where: { id: document.id }, data: { path: to, ...describe(to, text) } });
}

async function moveFolder(tx: Transaction, projectId: string, from: string, to: string): Promise<void> {
  const { gte, lt } = inside(from);
  const moved = await tx.$executeRaw`
    UPDATE "Document" SET "path" = ${to} || substr("path", length(CAST(${from} AS TEXT)) + 1)
    WHERE "projectId" = ${projectId} AND "trashId" = '' AND "path" >= ${gte} AND "path" < ${lt}`;
  if (moved === 0) throw new Refusal('not_found', `There is no document or folder "${from}".`);
  // What was deleted in the folder is restored to it, not to whatever takes its old name.
  await tx.$executeRaw`
    UPDATE "Document" SET "path" = ${to} || substr("path", length(CAST(${from} AS TEXT)) + 1)
    WHERE "projectId" = ${projectId} AND "trashId" IN (
      SELECT "id" FROM "TrashEntry" WHERE "projectId" = ${projectId} AND "path" >= ${gte} AND "path" < ${lt})`;
  await tx.$executeRaw`
    UPDATE "TrashEntry" SET "path" = ${to} || substr("path", length(CAST(${from} AS TEXT)) + 1)
    WHERE "projectId" = ${projectId} AND "path" >= ${gte} AND "path" < ${lt}`;
  const tooLong = await tx.$queryRaw<unknown[]>`
    SELECT 1 FROM "Document" WHERE "projectId" = ${projectId} AND length("path") > ${limits.pathLength} LIMIT 1`;
  if (tooLong.length)
    throw new Refusal('bad_input', `A path may have at most ${limits.pathLength} characters.`);
}

/** Renames a document or a folder. Ids stay, so open tabs, results, state and shares follow. */
export async function move(
  { db, events, policy, store }: DocumentDeps,
  actor: Actor,
  given: { projectId: string; from: string; to: string },
): Promise<void> {
  const { projectId } = given;
  const [from, to] = [cleanPath(given.from), cleanPath(given.to)];
  for (const path of [from, to]) await policy.require(actor, 'write', { projectId, path });
  if (from === to) return;
  if (isWithin(to, from)) throw new Refusal('bad_input', `"${from}" cannot move into itself.`);
  const document = await store.find({ projectId, path: from });
  await db.$transaction(async (tx) => {
    const obstacle = await obstacleTo(tx, { projectId, path: to });
    if (obstacle) throw taken(to, obstacle);
    await (document ? moveDocument(tx, document, to) : moveFolder(tx, projectId, from, to));
  });
  events.emit('access');
  events.emit('tree', projectId);
}
