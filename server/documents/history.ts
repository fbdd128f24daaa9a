import { Refusal } from '@/lib/errors';
import { type Actor, signedIn } from '@/server/access/actor';
import type { Content } from './content';
import type { DocumentDeps } from './deps';
import { openDocument } from './read';
import { splitAuthors } from './revisions';
import { overwrite } from './write';

const PAGE_SIZE = 100;

// History is for editors: it holds what was taken out before a page was shared with readers.

/** Newest first. `before` is the id of the last revision of the page before. */
export async function listRevisions(deps: DocumentDeps, actor: Actor, documentId: string, before?: number) {
  const { db, collab } = deps;
  await openDocument(deps, actor, { id: documentId }, 'write');
  await collab.flush(documentId);
  const revisions = await db.revision.findMany({
    where: { documentId, id: { lt: before } },
    select: { id: true, authorIds: true, updatedAt: true, size: true },
    orderBy: { id: 'desc' },
    take: PAGE_SIZE,
  });
  const ids = [...new Set(revisions.flatMap((revision) => splitAuthors(revision.authorIds)))];
  const people = await db.user.findMany({ where: { id: { in: ids } }, select: { id: true, name: true } });
  return revisions.map(({ id, authorIds, updatedAt, size }) => ({
    id,
    size,
    savedAt: updatedAt,
    authors: people
      .filter((person) => splitAuthors(authorIds).includes(person.id))
      .map((person) => person.name),
  }));
}

export async function readRevision(
  deps: DocumentDeps,
  actor: Actor,
  documentId: string,
  id: number,
): Promise<Content> {
  await openDocument(deps, actor, { id: documentId }, 'write');
  const select = { text: true, hash: true, size: true };
  const revision = await deps.db.revision.findUnique({ where: { id, documentId }, select });
  if (!revision) throw new Refusal('not_found', 'The document has no such revision.');
  return revision;
}

/** Restoring adds a revision, so it can itself be undone. */
export async function restoreRevision(
  deps: DocumentDeps,
  actor: Actor,
  documentId: string,
  id: number,
): Promise<void> {
  const content = await readRevision(deps, actor, documentId, id);
  const document = await openDocument(deps, actor, { id: documentId }, 'write');
  await deps.collab.flush(documentId);
  await overwrite(deps, document, content, signedIn(actor).id, 'any');
}
