import { Readable } from 'node:stream';
import { cleanFolder, joinPath, nameOf } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { parseWorkspaceUri, workspacePath } from '@/lib/manifest/uri';
import type { FolderQuery } from '@/lib/runs/workspace';
import { type Actor, signedIn } from '@/server/access/actor';
import { withinLimit } from '@/server/documents/content';
import { createDocuments } from '@/server/documents/create';
import { queueKey } from '@/server/runner/queue';
import { unlessMissing } from '@/server/runner/workspaces/entries';
import type { Runs } from '.';
import type { RunDeps } from './deps';
import { openWithScope, scopeAt } from './origin';
import { workspacesOf } from './outline';
import type { WorkspaceFileKey } from './workspace-files';

// All of this is for editors: a workspace holds whatever its runs imported.

/** A workspace, as the blocks of a document would find it. */
export interface WorkspaceKey {
  documentId: string;
  workspace: string;
}

type FileKey = WorkspaceKey & { path: string };

async function reach(deps: RunDeps, actor: Actor, { documentId, workspace }: WorkspaceKey) {
  return [(await openWithScope(deps, actor, documentId, 'write')).scope, workspace] as const;
}

type ChangeDeps = RunDeps & { runs: Pick<Runs, 'launcher'> };

/** A verified run would take the change for its block's own, and undo it if that block failed. */
function requireNoVerifiedRun({ runs }: ChangeDeps, scope: string, workspace: string): void {
  if (runs.launcher.reserved.has(queueKey(scope, workspace)))
    throw new Refusal('conflict', `A verified run is using "${workspace}". Wait for it, or stop it.`);
}

/** The document's own workspaces, then the others that its app has used. */
export async function listWorkspaces(deps: RunDeps, actor: Actor, documentId: string): Promise<string[]> {
  const { scope } = await openWithScope(deps, actor, documentId, 'write');
  const own = await workspacesOf(await deps.collab.blocks(documentId));
  const used = await deps.db.run.groupBy({
    by: ['workspace'],
    where: { scope },
    orderBy: { workspace: 'asc' },
  });
  return [...new Set([...own, ...used.map(({ workspace }) => workspace)])].filter(Boolean);
}

export async function listFolder(deps: RunDeps, actor: Actor, key: WorkspaceKey, query: FolderQuery) {
  return deps.runner.listFiles(...(await reach(deps, actor, key)), {
    ...query,
    path: workspacePath(query.path),
  });
}

export async function measureWorkspace(deps: RunDeps, actor: Actor, key: WorkspaceKey) {
  return deps.runner.measure(...(await reach(deps, actor, key)));
}

export async function clearWorkspace(deps: ChangeDeps, actor: Actor, key: WorkspaceKey): Promise<void> {
  const where = await reach(deps, actor, key);
  requireNoVerifiedRun(deps, ...where);
  await deps.runner.clear(...where);
  deps.events.emit('workspace', ...where);
}

export async function removeFromWorkspace(deps: ChangeDeps, actor: Actor, key: FileKey): Promise<void> {
  const where = await reach(deps, actor, key);
  requireNoVerifiedRun(deps, ...where);
  await deps.runner.removeFile(...where, workspacePath(key.path));
  deps.events.emit('workspace', ...where);
}

/** Copies a file to where the document's `vance:` paths start. A name that is taken gets a number. */
export async function saveAsDocument(deps: RunDeps, actor: Actor, key: FileKey) {
  const { document, scope } = await openWithScope(deps, actor, key.documentId, 'write');
  const { content } = await deps.runner.openFile(scope, key.workspace, workspacePath(key.path));
  const path = joinPath(document.baseDir, nameOf(key.path));
  try {
    const [entry] = await createDocuments(
      deps,
      { ...actor, inRun: true },
      document.projectId,
      [{ path, content }],
      {
        rename: true,
      },
    );
    return entry?.path ?? path;
  } finally {
    content.destroy();
  }
}

export async function uploadToWorkspace(
  deps: ChangeDeps,
  actor: Actor,
  key: WorkspaceFileKey & { replace: boolean },
  content: AsyncIterable<Uint8Array>,
): Promise<void> {
  const { policy, runner, events } = deps;
  const place = { projectId: key.projectId, path: cleanFolder(key.base) };
  await policy.require(actor, 'write', place);
  const scope = await scopeAt(policy, place, signedIn(actor).id);
  const { workspace, path } = parseWorkspaceUri(key.uri);
  requireNoVerifiedRun(deps, scope, workspace);
  const present = key.replace ? null : await unlessMissing(runner.openFile(scope, workspace, path));
  present?.content.destroy();
  if (present) throw new Refusal('conflict', `"${path}" is already in the workspace.`);
  await runner.writeFile(
    scope,
    workspace,
    path,
    Readable.from(withinLimit(path, content), { objectMode: false }),
  );
  events.emit('workspace', scope, workspace);
}
