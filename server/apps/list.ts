import { folderOf, joinPath, nameOf } from '@/lib/documents/paths';
import type { Role } from '@/lib/documents/types';
import { type Actor, signedIn } from '@/server/access/actor';
import type { DocumentDeps } from '@/server/documents/deps';
import { readAppFile } from './app-file';

export interface AppEntry {
  id: string;
  projectId: string;
  folder: string;
  title: string;
  description: string;
  /** The path that `_app.yaml` names, whether or not there is such a page. */
  landingPage: string | null;
  role: Role;
  /** Why `_app.yaml` could not be read. */
  problem?: string;
}

interface AppRow {
  id: string;
  projectId: string;
  path: string;
  text: string | null;
}

export const appRowFields = { id: true, projectId: true, path: true, text: true } as const;

export function toAppEntry({ id, projectId, path, text }: AppRow, role: Role): AppEntry {
  const folder = folderOf(path);
  const { title, description = '', landingPage, problem } = readAppFile(text ?? '');
  return {
    id,
    projectId,
    folder,
    role,
    description,
    problem,
    title: title || nameOf(folder) || 'Workbook',
    landingPage: landingPage ? joinPath(folder, landingPage) : null,
  };
}

export async function listApps({ db, policy }: DocumentDeps, actor: Actor): Promise<AppEntry[]> {
  signedIn(actor);
  const projectIds = (await policy.grants(actor)).map((grant) => grant.projectId);
  const rows = await db.document.findMany({
    where: { projectId: { in: projectIds }, kind: 'app', trashId: '' },
    select: appRowFields,
  });
  const apps: AppEntry[] = [];
  for (const row of rows) {
    const grant = await policy.grantAt(actor, row);
    if (grant) apps.push(toAppEntry(row, grant.role));
  }
  return apps.sort((a, b) => a.title.localeCompare(b.title));
}
