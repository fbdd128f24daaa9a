import { cleanPath } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import type { Actor } from '@/server/access/actor';
import type { Place } from '@/server/access/policy';
import { insertDocuments, type NewDocument } from './create';
import type { DocumentDeps } from './deps';
import { splitAuthors } from './revisions';
import { atOrInside, freePath } from './store';

/** Copies a document or a folder beside itself, and gives the copy's path. */
export async function duplicate(deps: DocumentDeps, actor: Actor, given: Place): Promise<string> {
  const { db, policy, store, collab } = deps;
  const place = { projectId: given.projectId, path: cleanPath(given.path) };
  await policy.require(actor, 'write', place);
  const originals = await db.document.findMany({
    where: atOrInside(place),
    select: { id: true, path: true },
  });
  if (originals.length === 0)
    throw new Refusal('not_found', `There is no document or folder "${place.path}".`);

  const target = await freePath(db, place);
  const copies: NewDocument[] = [];
  for (const { id, path } of originals) {
    await collab.flush(id);
    // The copy keeps its authors, or copying would turn another person's block into one's own, unconfirmed.
    const revisions = await db.revision.groupBy({ by: ['authorIds'], where: { documentId: id } });
    copies.push({
      path: target + path.slice(place.path.length),
      content: await store.content(id),
      authorIds: revisions.flatMap((revision) => splitAuthors(revision.authorIds)),
    });
  }
  await insertDocuments(deps, actor, place.projectId, copies);
  return target;
}
