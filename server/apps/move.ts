import { cleanPath, isWithin, joinPath, nameOf, pathFrom } from '@/lib/documents/paths';
import { formatVanceUri } from '@/lib/manifest/uri';
import type { Actor } from '@/server/access/actor';
import type { DocumentDeps } from '@/server/documents/deps';
import { move } from '@/server/documents/move';
import { inside } from '@/server/documents/store';
import { editDocument } from '@/server/documents/write';
import { readAppFile, withAppFields } from './app-file';
import { pathOfUri, withLinks } from './links';

/**
 * Moves a document or section, and points its app's links and landing page at the new place. Manifests are left
 * alone: an export that followed its file would overwrite a result that was moved away to be kept.
 */
export async function moveInApp(
  deps: DocumentDeps,
  actor: Actor,
  given: { projectId: string; from: string; to: string },
): Promise<void> {
  const { db, policy, store, collab } = deps;
  const { projectId } = given;
  const [from, to] = [cleanPath(given.from), cleanPath(given.to)];
  await move(deps, actor, given);
  const app = await policy.appAt({ projectId, path: from });
  if (!app || from === to || !isWithin(to, app.folder)) return;

  const moved = (path?: string) => (path && isWithin(path, from) ? to + path.slice(from.length) : undefined);
  async function edit(id: string, change: (text: string) => string): Promise<void> {
    await collab.flush(id);
    const { text } = await store.content(id);
    if (text && change(text) !== text) await editDocument(deps, actor, { id }, change);
  }

  await edit(app.id, (text) => {
    const landing = moved(joinPath(app.folder, readAppFile(text).landingPage ?? ''));
    return landing ? withAppFields(text, { landingPage: pathFrom(app.folder, landing) }) : text;
  });

  const spellings = [
    nameOf(from),
    formatVanceUri({ project: null, path: nameOf(from) }, '').replace('vance:', ''),
  ];
  const pages = await db.document.findMany({
    where: {
      projectId,
      trashId: '',
      kind: 'page',
      path: inside(app.folder),
      OR: spellings.map((name) => ({ text: { contains: name } })),
    },
    select: { id: true, path: true },
  });
  for (const page of pages) {
    const baseDir = (await policy.appAt({ projectId, path: page.path }))?.folder ?? app.folder;
    const relink = (link: string) => {
      const path = moved(pathOfUri(link, baseDir));
      return path && formatVanceUri({ project: null, path }, baseDir);
    };
    await edit(page.id, (text) => withLinks(text, relink));
  }
}
