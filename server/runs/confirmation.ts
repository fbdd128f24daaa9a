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
import { splitAuthors } from '@/server/documents/revisions';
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
    if (found && !found.ofApp) touches.push(`It uses the project's secret ${secret}.`);
  }
  return touches;
}

/** Revisions know authors by document, so anybody who edited the document since counts for a block that differs. */
async function othersWhoChanged(
  { db, collab }: RunDeps,
  person: Person,
  documentId: string,
  block: LiveBlock,
) {
  const last = await db.run.findFirst({
    where: { documentId, userId: person.id, parentId: null, OR: [{ blockId: block.id }, { blockId: null }] },
    orderBy: { seq: 'desc' },
    select: { manifest: true, startedAt: true },
  });
  if (last?.manifest === block.source) return [];
  await collab.flush(documentId);
  const since = await db.revision.groupBy({
    by: ['authorIds'],
    where: { documentId, updatedAt: { gte: last?.startedAt } },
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
    const changers = beyond.length ? await othersWhoChanged(deps, person, document.id, block) : [];
    if (changers.length === 0) continue;
    sources.push(block.source);
    for (const touch of beyond) touches.add(touch);
    for (const id of changers) others.add(id);
  }
  const token = sha256(JSON.stringify([document.baseDir, sources]));
  if (sources.length === 0 || confirm === token) return;
  const people = await deps.db.user.findMany({ where: { id: { in: [...others] } }, select: { name: true } });
  throw new NeedsConfirmation({ token, touches: [...touches], changedBy: people.map(({ name }) => name) });
}
