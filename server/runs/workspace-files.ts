import { cleanFolder } from '@/lib/documents/paths';
import { atLeast } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import { parseManifest } from '@/lib/manifest/parse';
import { parseWorkspaceUri } from '@/lib/manifest/uri';
import { keptCopy } from '@/lib/runs/kept-copy';
import type { Actor } from '@/server/access/actor';
import type { LiveBlock } from '@/server/collab/types';
import { inside } from '@/server/documents/store';
import type { ByteRange, OpenFile } from '@/server/runner/types';
import type { RunDeps } from './deps';
import { scopeAt } from './origin';
import { outputsOf } from './results';
import { fromRow, withUser } from './run';

export interface WorkspaceFileKey {
  projectId: string;
  /** The folder of the document that the output belongs to. */
  base: string;
  uri: string;
}

function lists({ managed, source }: LiveBlock, uri: string): boolean {
  const parsed = source.includes('output') ? parseManifest(source) : null;
  const fixed = (parsed?.ok && parsed.manifest.output) || [];
  return [...fixed, ...(managed && 'output' in managed ? managed.output : [])].some(
    (output) => output.uri === uri,
  );
}

/** The copy that a stored document's latest run kept of this output. */
async function latestCopy({ db, store }: RunDeps, scope: string, uri: string) {
  const made = await db.run.findFirst({
    where: {
      scope,
      documentId: { not: null },
      cleared: false,
      result: { contains: `"uri":${JSON.stringify(uri)}` },
    },
    orderBy: { seq: 'desc' },
    include: withUser,
  });
  if (!made?.documentId || !(await store.locate(made.documentId))) return undefined;
  return keptCopy(outputsOf(fromRow(made).result), uri);
}

/** Whether a document of the app shows this file as an output. */
async function isListed({ db, collab, policy }: RunDeps, { projectId, uri }: WorkspaceFileKey, app: string) {
  const documents = await db.document.findMany({
    where: {
      projectId,
      trashId: '',
      path: inside(app),
      kind: { in: ['page', 'compose'] },
      text: { contains: 'output' },
    },
    select: { id: true, path: true },
  });
  for (const { id, path } of documents) {
    // An app inside this one has other editors, and workspaces of its own.
    if ((await policy.appAt({ projectId, path }))?.folder !== app) continue;
    if ((await collab.blocks(id)).some((block) => lists(block, uri))) return true;
  }
  return false;
}

/** Editors read any file of their app's workspaces; readers only outputs, as the rest may be anything that a run imported. */
export async function openWorkspaceFile(
  deps: RunDeps,
  actor: Actor,
  key: WorkspaceFileKey,
  range?: ByteRange,
): Promise<OpenFile> {
  const { policy, runner } = deps;
  const place = { projectId: key.projectId, path: cleanFolder(key.base) };
  const { role } = await policy.require(actor, 'read', place);
  const { workspace, path } = parseWorkspaceUri(key.uri);
  const scope = await scopeAt(policy, place, actor.person?.id ?? 'nobody');
  if (atLeast(role, 'editor')) return runner.openFile(scope, workspace, path, range);
  // The file itself has its secrets unmasked, and may have been overwritten with anything since.
  const copy = await latestCopy(deps, scope, key.uri);
  if (copy) return { size: copy.size, version: copy.hash, content: deps.blobs.read(copy.hash, range) };
  const app = await policy.appAt(place);
  if (!app || !(await isListed(deps, key, app.folder)))
    throw new Refusal('forbidden', 'Only editors may read a workspace file that is not an output.');
  // No run has masked it, and any run may have written a secret into it.
  if (await deps.db.secret.count({ where: { projectId: key.projectId, appId: { in: [app.id, ''] } } }))
    throw new Refusal('forbidden', `Only editors may read "${path}" until a run has made it an output.`);
  return runner.openFile(scope, workspace, path, range);
}
