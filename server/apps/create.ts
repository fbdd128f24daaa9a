import { slugOf } from '@/lib/documents/names';
import { APP_FILE, joinPath } from '@/lib/documents/paths';
import type { Actor } from '@/server/access/actor';
import { type Content, textContent } from '@/server/documents/content';
import { insertDocuments } from '@/server/documents/create';
import type { DocumentDeps } from '@/server/documents/deps';
import { freePath } from '@/server/documents/store';
import { withAppFields } from './app-file';

export interface NewApp {
  projectId: string;
  title: string;
}

/** An app's documents, by their paths from its folder. */
export type AppFiles = Map<string, Content>;

/** Stores the whole app or nothing of it. */
export async function insertApp(
  deps: DocumentDeps,
  actor: Actor,
  { projectId, title }: NewApp,
  files: AppFiles,
) {
  await deps.policy.requireOver(actor, 'write', { projectId });
  const folder = await freePath(deps.db, { projectId, path: slugOf(title) });
  const appFile = textContent(withAppFields(files.get(APP_FILE)?.text ?? '', { title }));
  const documents = [...new Map(files).set(APP_FILE, appFile)].map(([path, content]) => ({
    path: joinPath(folder, path),
    content,
  }));
  await insertDocuments(deps, actor, projectId, documents);
  return { projectId, folder };
}
