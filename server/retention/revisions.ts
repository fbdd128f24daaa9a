import { setImmediate as breathe } from 'node:timers/promises';
import { limits } from '@/lib/limits';
import type { Database } from '@/server/db';
import { inPages, PAGE_ROWS, rowsOf } from '@/server/db/pages';
import { splitAuthors } from '@/server/documents/revisions';

export interface RevisionAllowance {
  count: number;
  bytes: number;
  /** This many stay whatever their size. */
  least: number;
}

const standard: RevisionAllowance = {
  count: limits.revisions,
  bytes: limits.revisionBytes,
  least: limits.leastRevisions,
};

async function pruneDocument(db: Database, documentId: string, allowance: RevisionAllowance): Promise<void> {
  const select = { id: true, size: true, authorIds: true };
  const revisions = await db.revision.findMany({ where: { documentId }, orderBy: { id: 'desc' }, select });
  let bytes = 0;
  const firstGone = revisions.findIndex(({ size }, index) => {
    bytes += size;
    return index >= allowance.least && (index >= allowance.count || bytes > allowance.bytes);
  });
  const oldest = revisions[firstGone - 1];
  if (!oldest) return;
  // The oldest that stays takes over their authors: a run's confirmation rests on who ever changed a document.
  const authors = new Set(revisions.slice(firstGone - 1).flatMap(({ authorIds }) => splitAuthors(authorIds)));
  await db.revision.updateMany({ where: { id: oldest.id }, data: { authorIds: [...authors].join(' ') } });
  const gone = revisions.slice(firstGone).map(({ id }) => id);
  await inPages(gone, (page) => db.revision.deleteMany({ where: { id: { in: page } } }));
}

/** Drops the oldest revisions of the documents that were changed since a time. */
export async function pruneRevisions(db: Database, since: number, allowance = standard): Promise<void> {
  const changed = rowsOf<{ id: string }>((last) =>
    db.document.findMany({
      where: { id: { gt: last?.id }, updatedAt: { gte: new Date(since) } },
      orderBy: { id: 'asc' },
      take: PAGE_ROWS,
      select: { id: true },
    }),
  );
  for await (const { id } of changed) {
    await pruneDocument(db, id, allowance);
    await breathe();
  }
}
