import { APP_FILE, cleanPath, joinPath } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { setFrontMatter } from '@/lib/workpage/front-matter';
import type { Actor } from '@/server/access/actor';
import type { DocumentDeps } from '@/server/documents/deps';
import { openDocument } from '@/server/documents/read';
import { editDocument } from '@/server/documents/write';
import { type AppFields, withAppFields } from './app-file';

export async function updateApp(
  deps: DocumentDeps,
  actor: Actor,
  { projectId, folder, ...fields }: AppFields & { projectId: string; folder: string },
): Promise<void> {
  if (fields.landingPage !== undefined) {
    await openDocument(
      deps,
      actor,
      { projectId, path: joinPath(folder, cleanPath(fields.landingPage)) },
      'write',
    );
  }
  const appFile = { projectId, path: joinPath(folder, APP_FILE) };
  await editDocument(deps, actor, appFile, (text) => withAppFields(text, fields));
}

export async function retitlePage(
  deps: DocumentDeps,
  actor: Actor,
  id: string,
  title: string,
): Promise<void> {
  const { kind, path } = await openDocument(deps, actor, { id }, 'write');
  if (kind !== 'page') throw new Refusal('bad_input', `"${path}" is not a page.`);
  await editDocument(deps, actor, { id }, (text) => setFrontMatter(text, { title }));
}
