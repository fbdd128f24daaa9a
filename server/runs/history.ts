import { labelOf } from '@/lib/documents/names';
import { atLeast } from '@/lib/documents/types';
import type { RunStatus } from '@/lib/runs/types';
import { type Actor, signedIn } from '@/server/access/actor';
import type { Prisma } from '@/server/db/generated/client';
import type { RunDeps } from './deps';
import type { Launcher } from './launcher';
import { openWithScope } from './origin';
import { outlineOf } from './outline';
import { type Run, viewOf, withUser } from './run';

const PAGE_SIZE = 50;
const CHILDREN_LISTED = 500;

export interface HistoryQuery {
  documentId: string;
  /** Without it, the runs of the document's whole app. */
  blockId?: string;
  /** The `next` of the page before. */
  cursor?: number | null;
}

export interface HistoryEntry {
  id: string;
  label: string;
  /** Null for YAML that was sent through the API. */
  document: string | null;
  status: RunStatus;
  startedBy: string;
  startedAt: number;
  finishedAt?: number;
  /** Set for a run that another spawned. It comes right after that one. */
  parentId: string | null;
}

const select = {
  ...{ seq: true, id: true, parentId: true, documentId: true, status: true },
  ...{ startedAt: true, finishedAt: true, manifest: true, ...withUser },
} as const;

/** Old runs hold what was taken out of a page before it was shared, so only editors see those of other people. */
export function createHistory(
  deps: RunDeps,
  launcher: Launcher,
  getRun: (actor: Actor, key: { runId: string }) => Promise<Run>,
) {
  const { db, store, policy } = deps;

  /** Undefined for a document that was deleted, or moved out of the person's sight. */
  async function nameOf(actor: Actor, id: string): Promise<string | undefined> {
    const entry = await store.find({ id });
    return entry && (await policy.grantAt(actor, entry)) ? labelOf(entry) : undefined;
  }

  async function entriesOf(actor: Actor, rows: Prisma.RunGetPayload<{ select: typeof select }>[]) {
    const names = new Map<string, string | undefined>();
    const entries: HistoryEntry[] = [];
    for (const { id, parentId, documentId, ...row } of rows) {
      if (documentId && !names.has(documentId)) names.set(documentId, await nameOf(actor, documentId));
      const document = documentId && names.get(documentId);
      if (document === undefined) continue;
      entries.push({
        ...{ id, parentId, document, label: (await outlineOf(row.manifest)).label },
        status: launcher.active.get(id)?.run.status ?? (row.status as RunStatus),
        startedBy: row.user.name,
        startedAt: row.startedAt.getTime(),
        finishedAt: row.finishedAt?.getTime(),
      });
    }
    return entries;
  }

  return {
    /** Newest first. */
    async list(actor: Actor, { documentId, blockId, cursor }: HistoryQuery) {
      const { document, scope } = await openWithScope(deps, actor, documentId, 'run');
      const own = { userId: signedIn(actor).id };
      const rows = await db.run.findMany({
        where: {
          ...(blockId ? { documentId, blockId } : { scope }),
          ...(atLeast(document.role, 'editor') ? { OR: [own, { documentId: { not: null } }] } : own),
          parentId: null,
          seq: { lt: cursor ?? undefined },
        },
        orderBy: { seq: 'desc' },
        take: PAGE_SIZE,
        select,
      });
      const children = await db.run.findMany({
        where: { parentId: { in: rows.map(({ id }) => id) } },
        orderBy: { seq: 'desc' },
        take: CHILDREN_LISTED,
        select,
      });
      const all = rows.flatMap((row) => [row, ...children.filter(({ parentId }) => parentId === row.id)]);
      return { entries: await entriesOf(actor, all), next: rows[PAGE_SIZE - 1]?.seq ?? null };
    },

    async get(actor: Actor, runId: string) {
      const run = await getRun(actor, { runId });
      if (run.documentId && run.user.id !== actor.person?.id)
        await policy.require(actor, 'write', await store.locate(run.documentId));
      return { run: viewOf(run), manifest: run.manifest };
    },
  };
}
