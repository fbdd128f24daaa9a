import { bySidebarOrder } from '@/lib/documents/names';
import { folderOf, joinPath, nameOf } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { setFrontMatter } from '@/lib/workpage/front-matter';
import type { Actor } from '@/server/access/actor';
import type { DocumentDeps } from '@/server/documents/deps';
import { openDocument } from '@/server/documents/read';
import { inside, toEntry } from '@/server/documents/store';
import { editDocument } from '@/server/documents/write';
import { moveInApp } from './move';

/** The pages directly in a folder, in the sidebar's order. */
export async function pagesIn({ db }: DocumentDeps, projectId: string, folder: string) {
  const rows = await db.document.findMany({
    where: { projectId, trashId: '', kind: 'page', path: inside(folder) },
    select: { id: true, path: true, kind: true, sortIndex: true },
  });
  return rows
    .filter(({ path }) => folderOf(path) === folder)
    .map(toEntry)
    .sort(bySidebarOrder);
}

/** The sort indexes of a list with a page put in at `place`. Where there is room, only that page's is new. */
export function indexesWith(others: (number | null)[], place: number): (number | null)[] {
  const [above, below = null] = [others[place - 1], others[place]];
  if (above !== null) {
    const low = above ?? (below ?? 2) - 2;
    const index = below === null ? Math.floor(low) + 1 : (low + below) / 2;
    if (index > low && (below === null || index < below)) return others.toSpliced(place, 0, index);
  }
  // Pages without an index sort last, so those below the new place can stay without.
  return others.toSpliced(place, 0, 0).map((index, at) => (index === null && at > place ? null : at + 1));
}

/** Puts a page before or after another, in whichever section that one is. */
export async function arrangePage(
  deps: DocumentDeps,
  actor: Actor,
  { id, targetId, side }: { id: string; targetId: string; side: 'before' | 'after' },
): Promise<void> {
  const page = await openDocument(deps, actor, { id }, 'write');
  const target = await openDocument(deps, actor, { id: targetId }, 'write');
  const { projectId } = page;
  if (page.kind !== 'page' || target.kind !== 'page' || target.projectId !== projectId || id === targetId) {
    throw new Refusal('bad_input', 'A page can only be put beside another page of its project.');
  }
  const folder = folderOf(target.path);
  const to = joinPath(folder, nameOf(page.path));
  if (to !== page.path) await moveInApp(deps, actor, { projectId, from: page.path, to });

  const others = (await pagesIn(deps, projectId, folder)).filter((other) => other.id !== id);
  const place = others.findIndex((other) => other.id === targetId) + Number(side === 'after');
  const indexes = indexesWith(
    others.map((other) => other.sortIndex),
    place,
  );
  for (const [at, other] of others.toSpliced(place, 0, page).entries()) {
    const sortIndex = indexes[at];
    if (sortIndex === other.sortIndex) continue;
    await editDocument(deps, actor, { id: other.id }, (text) => setFrontMatter(text, { sortIndex }));
  }
}
