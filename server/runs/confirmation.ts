import { isWithin } from '@/lib/documents/paths';
import type { OpenDocument } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import { parseManifest } from '@/lib/manifest/parse';
import { reachOf } from '@/lib/manifest/reach';
import type { DocumentRef } from '@/lib/manifest/uri';
import type { Confirmation } from '@/lib/runs/types';
import { actorFor, type Person } from '@/server/access/actor';
import { sha256 } from '@/server/access/keys';
import type { LiveBlock } from '@/server/collab/types';
import { RUN_AUTHOR, splitAuthors } from '@/server/documents/revisions';
import type { RunDeps } from './deps';

export class NeedsConfirmation extends Refusal {
  constructor(readonly confirmation: Confirmation) {
    const { changedBy, touches } = confirmation;
    super(
      'conflict',
      `${changedBy.join(', ')} changed this, and it needs your confirmation. ${touches.join(' ')}`,
    );
  }
}

/** Where a manifest is run from. */
export type Setting = Pick<OpenDocument, 'projectId' | 'path' | 'app' | 'baseDir'>;

/** What a block touches beyond its app or, outside any app, beyond its project. */
export async function touchesBeyond(
  deps: RunDeps,
  person: Person,
  document: Setting,
  source: string,
): Promise<string[]> {
  const parsed = parseManifest(source);
  if (!parsed.ok) return [];
  const { reads, writes, secrets, remote } = reachOf(parsed.manifest, document.baseDir);
  const beyond = ({ project, path }: DocumentRef) =>
    (project !== null && project !== document.projectId) || !isWithin(path, document.app ?? '');
  const name = ({ project, path }: DocumentRef) => (project ? `${path} in the project ${project}` : path);
  const touches = [
    ...reads.filter(beyond).map((ref) => `It reads ${name(ref)}.`),
    ...writes.filter(beyond).map((ref) => `It writes ${name(ref)}.`),
    ...(remote
      ? [
          remote.target === 'CLIENT'
            ? 'It runs on your own machine.'
            : `It runs on the machine ${remote.name}.`,
        ]
      : []),
  ];
  for (const secret of secrets) {
    const found = await deps.secrets.forRun(actorFor(person), document, secret);
    if (!found?.inProject) continue;
    // The app's owner can remove its secret at any moment, even while the run is queued.
    const unless = found.inApp ? ', if the app no longer has its own' : '';
    touches.push(`It uses the project's secret ${secret}${unless}.`);
  }
  return touches;
}

/**
 * The person's last run of a block from this folder, and when its text was read. From another folder the same
 * paths named other documents, and a manifest that could not be read was never asked about.
 */
async function lastSeen({ db }: RunDeps, person: Person, document: OpenDocument, block: LiveBlock) {
  const { id: documentId, baseDir } = document;
  const run = await db.run.findFirst({
    where: {
      ...{ documentId, baseDir, userId: person.id, parentId: null, workspace: { not: '' } },
      OR: [{ blockId: block.id }, { blockId: null }],
    },
    orderBy: { seq: 'desc' },
    select: { id: true, manifest: true, startedAt: true },
  });
  if (!run || run.manifest === block.source) return run;
  // A verified run may have waited for any time between reading its blocks and making its record.
  if (await db.verifiedRun.count({ where: { documentId, work: { contains: run.id } } })) return null;
  // A page run reads all its blocks at its start, and the page may change before it reaches this one.
  const pageRun = await db.pageRun.findFirst({ where: { documentId, runIds: { contains: run.id } } });
  return { ...run, startedAt: (pageRun ?? run).startedAt };
}

/** Revisions know authors by document, so anybody who edited the document since counts for a block that differs. */
async function othersWhoChanged(deps: RunDeps, person: Person, document: OpenDocument, block: LiveBlock) {
  const last = await lastSeen(deps, person, document, block);
  if (last?.manifest === block.source) return [];
  await deps.collab.flush(document.id);
  const since = await deps.db.revision.groupBy({
    by: ['authorIds'],
    where: { documentId: document.id, updatedAt: { gte: last?.startedAt } },
  });
  return since.flatMap((revision) => splitAuthors(revision.authorIds)).filter((id) => id !== person.id);
}

/** Throws unless the blocks stay within their app, are the person's own, or `confirm` stands for exactly them. */
export async function requireConfirmation(
  deps: RunDeps,
  person: Person,
  document: OpenDocument,
  blocks: LiveBlock[],
  confirm: string | undefined,
): Promise<void> {
  const touches = new Set<string>();
  const others = new Set<string>();
  const sources: string[] = [];
  for (const block of blocks) {
    const beyond = await touchesBeyond(deps, person, document, block.source);
    const changers = beyond.length ? await othersWhoChanged(deps, person, document, block) : [];
    if (changers.length === 0) continue;
    sources.push(block.source);
    for (const touch of beyond) touches.add(touch);
    for (const id of changers) others.add(id);
  }
  const token = sha256(JSON.stringify([document.baseDir, sources]));
  if (sources.length === 0 || confirm === token) return;
  const people = await deps.db.user.findMany({ where: { id: { in: [...others] } }, select: { name: true } });
  const changedBy = [...people.map(({ name }) => name), ...(others.has(RUN_AUTHOR) ? ['A run'] : [])];
  throw new NeedsConfirmation({ token, touches: [...touches], changedBy });
}
