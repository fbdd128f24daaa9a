import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isWorkspaceName } from '@/lib/manifest/uri';
import type { Actor } from '@/server/access/actor';
import { entryFor } from '@/server/documents/trash';
import { queueKey } from '@/server/runner/queue';
import { STATE_FOLDER } from '@/server/runner/state';
import { unlessMissing } from '@/server/runner/workspaces/entries';
import type { RunDeps } from '@/server/runs/deps';
import { scopeOfApp } from '@/server/runs/origin';
import type { Settings } from '@/server/settings';

type PurgeDeps = RunDeps & { settings: Settings };

/** On the server and on workers. Runs would not name them all, as old ones are deleted. */
async function workspacesIn({ db, settings }: PurgeDeps, scope: string): Promise<Set<string>> {
  const folder = join(settings.dataDir, 'workspaces', scope);
  const here = existsSync(folder) ? await readdir(folder) : [];
  const prefix = queueKey(scope, '');
  const held = await db.workspaceHolder.findMany({ where: { id: { startsWith: prefix } } });
  // A holder's row has the name in lower case, and the worker's folder has it as it was written.
  const run = await db.run.groupBy({ by: ['workspace'], where: { scope } });
  const named = [...here, ...run.map(({ workspace }) => workspace)];
  return new Set([...named.filter(isWorkspaceName), ...held.map(({ id }) => id.slice(prefix.length))]);
}

/** Deletes a trash entry for good, with its history and conversations, a page's state and an app's workspaces. */
export async function purge(deps: PurgeDeps, actor: Actor, id: string): Promise<void> {
  const { db, collab, runner, log } = deps;
  const { projectId } = await entryFor(deps, actor, 'manage', id);
  const documents = await db.document.findMany({
    where: { projectId, trashId: id },
    select: { id: true, kind: true },
  });
  const ids = documents.map((row) => row.id);
  const appIds = documents.filter(({ kind }) => kind === 'app').map((row) => row.id);
  const scopes = appIds.map(scopeOfApp);
  for (const documentId of ids) await collab.forget(documentId);

  const ofDocuments = { documentId: { in: ids } };
  const used = await db.run.groupBy({
    by: ['scope', 'workspace', 'documentId'],
    where: { ...ofDocuments, workspace: { not: '' } },
  });
  const workspaces = new Map<string, Set<string>>();
  for (const scope of scopes) workspaces.set(scope, await workspacesIn(deps, scope));
  const runs = await db.run.findMany({ where: ofDocuments, select: { id: true } });
  const pinning = { some: { runId: { in: runs.map((run) => run.id) } } };
  const ofApp = { where: { projectId, appId: { in: appIds } } };
  await db.$transaction([
    db.conversation.deleteMany({ where: { projectId, key: { startsWith: 'once ' }, messages: pinning } }),
    db.conversation.deleteMany({ where: { key: { in: ids.map((one) => `assistant ${one}`) } } }),
    ...scopes.map((scope) =>
      db.conversation.deleteMany({ where: { key: { startsWith: `session ${scope} ` } } }),
    ),
    db.run.deleteMany({ where: ofDocuments }),
    // A page that was moved out of the app still shows its runs from there.
    db.run.deleteMany({ where: { scope: { in: scopes }, documentId: null } }),
    db.pageRun.deleteMany({ where: ofDocuments }),
    db.share.deleteMany(ofApp),
    db.invitation.deleteMany(ofApp),
    db.publicLink.deleteMany(ofApp),
    db.secret.deleteMany(ofApp),
    db.document.deleteMany({ where: { projectId, trashId: id } }),
    db.trashEntry.delete({ where: { id } }),
  ]);

  // The rows are gone whatever happens here, and the worker that holds some files may be offline.
  const logFailure = (error: unknown) => log.error({ err: error }, 'could not remove deleted files');
  for (const [scope, names] of workspaces) {
    for (const name of names) await runner.clear(scope, name).catch(logFailure);
  }
  for (const { scope, workspace, documentId } of used.filter((run) => !scopes.includes(run.scope))) {
    await unlessMissing(runner.removeFile(scope, workspace, `${STATE_FOLDER}/${documentId}`)).catch(
      logFailure,
    );
  }
}
