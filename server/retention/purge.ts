import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { folderOf } from '@/lib/documents/paths';
import { isWorkspaceName } from '@/lib/manifest/uri';
import { isDisplayed } from '@/lib/runs/in-order';
import type { Actor } from '@/server/access/actor';
import type { Database } from '@/server/db';
import { chunksOf, PAGE_ROWS, rowsOf } from '@/server/db/pages';
import { inside } from '@/server/documents/store';
import { entryFor } from '@/server/documents/trash';
import { queueKey } from '@/server/runner/queue';
import { STATE_FOLDER } from '@/server/runner/state';
import { unlessMissing } from '@/server/runner/workspaces/entries';
import type { RunDeps } from '@/server/runs/deps';
import { scopeOfApp } from '@/server/runs/origin';
import { outputsOf } from '@/server/runs/results';
import type { Settings } from '@/server/settings';

type PurgeDeps = RunDeps & { settings: Settings };

/** On the server and on workers. Runs would not name them all, as old ones are deleted. */
async function workspacesIn({ db, settings }: PurgeDeps, scope: string): Promise<Set<string>> {
  const folder = join(settings.dataDir, 'workspaces', scope);
  const here = existsSync(folder) ? await readdir(folder) : [];
  const prefix = queueKey(scope, '');
  const held = await db.workspaceHolder.findMany({ where: { id: inside(scope) } });
  // A holder's row has the name in lower case, and the worker's folder has it as it was written.
  const run = await db.run.groupBy({ by: ['workspace'], where: { scope } });
  const named = [...here, ...run.map(({ workspace }) => workspace)];
  return new Set([...named.filter(isWorkspaceName), ...held.map(({ id }) => id.slice(prefix.length))]);
}

/** The runs of some documents, and the folders of state and of displayed results that they left in workspaces. */
async function tracesOf(db: Database, documentIds: string[]) {
  const runIds: string[] = [];
  const folders = new Map<string, [scope: string, workspace: string, path: string]>();
  const select = { seq: true, id: true, documentId: true, scope: true, workspace: true, result: true };
  for (const some of chunksOf(documentIds)) {
    const following = (last?: { seq: number }) =>
      db.run.findMany({
        where: { documentId: { in: some }, workspace: { not: '' }, seq: { gt: last?.seq } },
        orderBy: { seq: 'asc' },
        take: PAGE_ROWS,
        select,
      });
    for await (const run of rowsOf<Awaited<ReturnType<typeof following>>[number]>(following)) {
      const { scope, workspace } = run;
      runIds.push(run.id);
      const displayed = outputsOf(JSON.parse(run.result ?? 'null')).filter(isDisplayed);
      for (const path of [
        `${STATE_FOLDER}/${run.documentId}`,
        ...displayed.map((output) => folderOf(output.path)),
      ])
        folders.set(`${scope}/${workspace}/${path}`, [scope, workspace, path]);
    }
  }
  return { runIds, folders: [...folders.values()] };
}

/** Deletes a trash entry for good, with its history and conversations, a page's state and results, and an app's workspaces. */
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

  const { runIds, folders } = await tracesOf(db, ids);
  const workspaces = new Map<string, Set<string>>();
  for (const scope of scopes) workspaces.set(scope, await workspacesIn(deps, scope));
  const ofApp = { where: { projectId, appId: { in: appIds } } };
  await db.$transaction([
    ...chunksOf(runIds).map((some) =>
      db.conversation.deleteMany({
        where: { projectId, key: { startsWith: 'once ' }, messages: { some: { runId: { in: some } } } },
      }),
    ),
    ...chunksOf(ids).flatMap((some) => [
      db.conversation.deleteMany({ where: { key: { in: some.map((one) => `assistant ${one}`) } } }),
      db.run.deleteMany({ where: { documentId: { in: some } } }),
      db.pageRun.deleteMany({ where: { documentId: { in: some } } }),
    ]),
    ...scopes.flatMap((scope) => [
      db.conversation.deleteMany({ where: { key: { startsWith: `session ${scope} ` } } }),
      // A page that was moved out of the app still shows its runs from there.
      db.run.deleteMany({ where: { scope, documentId: null } }),
      db.workspaceHolder.deleteMany({ where: { id: inside(scope) } }),
    ]),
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
  for (const folder of folders.filter(([scope]) => !scopes.includes(scope)))
    await unlessMissing(runner.removeFile(...folder)).catch(logFailure);
}
