import { type Actor, signedIn } from '@/server/access/actor';
import type { Transaction } from '@/server/db';
import type { Content } from './content';

export interface Authorship {
  authorIds: string[];
  typed: boolean;
}

/** Typing goes into one revision for this long. */
const SITTING_MS = 5 * 60_000;
/** Somebody else who types this soon after is writing along, and shares the revision. */
const TOGETHER_MS = 10_000;

/** Any editor of an app can shape what its runs write, so that never counts as the starter's own work alone. */
export const RUN_AUTHOR = 'run';

/** Whom a write is credited to, as a revision stores it. */
export function authorOf(actor: Actor): string {
  const { id } = signedIn(actor);
  return actor.inRun ? `${id} ${RUN_AUTHOR}` : id;
}

export function splitAuthors(authorIds: string): string[] {
  return authorIds.split(' ').filter(Boolean);
}

export async function addRevision(
  tx: Transaction,
  documentId: string,
  content: Content,
  by: Authorship,
): Promise<void> {
  const latest = await tx.revision.findFirst({
    where: { documentId },
    orderBy: { id: 'desc' },
    select: { id: true, authorIds: true, typed: true, createdAt: true, updatedAt: true, size: true },
  });
  const earlier = splitAuthors(latest?.authorIds ?? '');
  const joins =
    by.typed &&
    latest?.typed &&
    Date.now() - latest.createdAt.getTime() < SITTING_MS &&
    (by.authorIds.every((id) => earlier.includes(id)) ||
      Date.now() - latest.updatedAt.getTime() < TOGETHER_MS) &&
    // A large deletion starts a revision of its own, so that what it removed can be restored.
    latest.size - content.size < Math.min(500, latest.size / 2 + 20);
  if (joins) {
    const authorIds = [...new Set([...earlier, ...by.authorIds])].join(' ');
    await tx.revision.updateMany({ where: { id: latest.id }, data: { ...content, authorIds } });
  } else {
    await tx.revision.createMany({
      data: { documentId, ...content, typed: by.typed, authorIds: by.authorIds.join(' ') },
    });
  }
}
