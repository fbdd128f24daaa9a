import { folderOf } from '@/lib/documents/paths';
import type { OpenDocument } from '@/lib/documents/types';
import { type Actor, type Person, signedIn } from '@/server/access/actor';
import { sha256 } from '@/server/access/keys';
import type { Action, Place, Policy } from '@/server/access/policy';
import type { DocumentDeps } from '@/server/documents/deps';
import { openDocument } from '@/server/documents/read';

/** Where a manifest comes from, which decides its workspaces, its state and who may see its run. */
export interface Origin {
  projectId: string;
  /** Null for YAML that was sent with the request. */
  documentId: string | null;
  /** The folder of the document, or the one that the request named. */
  folder: string;
  baseDir: string;
  scope: string;
  stateKey: string | null;
}

export const scopeOfApp = (appId: string): string => `app-${appId}`;

/** Workspace names belong to an app, or to one person in a project. */
export async function scopeAt(policy: Policy, place: Place, userId: string): Promise<string> {
  const app = await policy.appAt(place);
  return app ? scopeOfApp(app.id) : `user-${place.projectId}-${userId}`;
}

/** A document, and the scope in which its blocks would run for this person. */
export async function openWithScope(deps: DocumentDeps, actor: Actor, id: string, action: Action) {
  const document = await openDocument(deps, actor, { id }, action);
  return { document, scope: await scopeAt(deps.policy, document, signedIn(actor).id) };
}

export async function originOfDocument(
  policy: Policy,
  person: Person,
  document: OpenDocument,
): Promise<Origin> {
  const { id, projectId, path, baseDir } = document;
  const scope = await scopeAt(policy, document, person.id);
  return { projectId, documentId: id, folder: folderOf(path), baseDir, scope, stateKey: id };
}

export async function originOfYaml(
  policy: Policy,
  person: Person,
  projectId: string,
  base?: string,
): Promise<Origin> {
  const folder = base ?? '';
  const scope = await scopeAt(policy, { projectId, path: folder }, person.id);
  const stateKey = base === undefined ? null : `inline-${sha256(base).slice(0, 16)}`;
  return { projectId, documentId: null, folder, baseDir: folder, scope, stateKey };
}
