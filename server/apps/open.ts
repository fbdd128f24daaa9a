import { bySidebarOrder } from '@/lib/documents/names';
import { cleanFolder, folderOf } from '@/lib/documents/paths';
import type { OpenDocument, Role } from '@/lib/documents/types';
import type { Actor } from '@/server/access/actor';
import type { Place } from '@/server/access/policy';
import type { DocumentDeps } from '@/server/documents/deps';
import { openDocument } from '@/server/documents/read';
import { inside, toEntry } from '@/server/documents/store';
import { type AppEntry, appRowFields, toAppEntry } from './list';

/** All that the browser needs to show an address. */
export interface View {
  projectId: string;
  /** Null when nothing is at the address, or it is a folder with no page to land on. */
  document: OpenDocument | null;
  missing: boolean;
  app: AppEntry | null;
  /** Null for somebody who was given only apps of it. */
  project: { name: string; role: Role } | null;
  /** In the app, or else in the project. */
  role: Role;
}

/** The page that an app names, or else the first one of the sidebar. A project's root lists its apps instead. */
async function landingIn({ db, store }: DocumentDeps, { projectId, path }: Place, app: AppEntry | null) {
  if (!path && !app) return null;
  const named =
    app?.folder === path && app.landingPage && (await store.find({ projectId, path: app.landingPage }));
  if (named) return named;
  const rows = await db.document.findMany({
    where: { projectId, trashId: '', path: inside(path), kind: { not: 'app' } },
    select: { id: true, path: true, kind: true, sortIndex: true },
  });
  const all = rows.map(toEntry);
  const pages = all.filter(({ kind }) => kind === 'page');
  const topPages = pages.filter((page) => folderOf(page.path) === path);
  return [topPages, pages, all].find((some) => some.length > 0)?.sort(bySidebarOrder)[0] ?? null;
}

/** With `id`, the document that a tab already shows, wherever it has moved to since. */
export async function openView(
  deps: DocumentDeps,
  actor: Actor,
  given: Place & { id?: string },
): Promise<View> {
  const { db, store, policy } = deps;
  const { projectId, id } = given;
  const asked = { projectId, path: cleanFolder(given.path) };
  const known = id ? await store.find({ id }) : null;
  const entry =
    known && (await policy.grantAt(actor, known)) && known.projectId === projectId
      ? known
      : await store.find(asked);
  const place = entry ?? asked;
  const { role } = await policy.require(actor, 'read', place);

  const around = await policy.appAt(place);
  const row = around && (await db.document.findUnique({ where: { id: around.id }, select: appRowFields }));
  const app = row && toAppEntry(row, role);
  const shown = entry ?? (await landingIn(deps, asked, app));
  // An app inside the folder is another place, with its own title and roles.
  if (shown && (await policy.appAt({ projectId, path: shown.path }))?.id !== around?.id) {
    return openView(deps, actor, { ...asked, id: shown.id });
  }
  const overProject = await policy.grantOver(actor, { projectId });
  const { name } = await db.project.findUniqueOrThrow({ where: { id: projectId } });
  return {
    projectId,
    role,
    app,
    project: overProject && { name, role: overProject.role },
    document: shown && (await openDocument(deps, actor, { id: shown.id })),
    missing: !shown && asked.path !== (app?.folder ?? ''),
  };
}
