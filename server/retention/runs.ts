import { limits } from '@/lib/limits';
import type { RunResult } from '@/lib/runs/types';
import { inPages, PAGE_ROWS, rowsOf } from '@/server/db/pages';
import type { DocumentDeps } from '@/server/documents/deps';
import { outputsOf } from '@/server/runs/results';

export interface RunAllowance {
  days: number;
  runs: number;
  bytes: number;
}

const DAY_MS = 86_400_000;
const RECENT_MS = 3_600_000;
const standard: RunAllowance = {
  days: limits.historyDays,
  runs: limits.historyRuns,
  bytes: limits.historyBytes,
};

const select = {
  ...{ seq: true, id: true, documentId: true, blockId: true, parentId: true },
  ...{ cleared: true, finishedAt: true, bytes: true, blobs: true },
} as const;

/** Whether a block's last run is still on its page. A page in the trash may come back. */
async function isShown(
  { db, store, collab }: DocumentDeps,
  documentId: string,
  blockId: string,
  seq: number,
) {
  const place = await store.locate(documentId);
  if (!place || place.kind === 'file') return true;
  const blocks = await collab.blocks(documentId);
  if (blocks.some(({ id }) => id === blockId)) return true;
  // A block that was cut and pasted is a new one, but may list the old one's outputs.
  const row = await db.run.findUnique({ where: { seq }, select: { result: true } });
  const uris = new Set(
    outputsOf(JSON.parse(row?.result ?? 'null') as RunResult | null).map(({ uri }) => uri),
  );
  return blocks.some(
    ({ managed }) => managed && 'output' in managed && managed.output.some(({ uri }) => uris.has(uri)),
  );
}

/** Counts from the newest run down. From the first that is past the allowance, only what is in use stays. */
async function pruneScope(
  deps: DocumentDeps,
  scope: string,
  allowance: RunAllowance,
  now: number,
): Promise<void> {
  const { db } = deps;
  const [blocks, hashes, parentsInUse, doomed] = [
    new Set<string>(),
    new Set<string>(),
    new Set<string>(),
    [] as string[],
  ];
  let [count, bytes, isPast] = [0, 0, false];
  const newestFirst = (last?: { seq: number }) =>
    db.run.findMany({
      where: { scope, seq: { lt: last?.seq } },
      orderBy: { seq: 'desc' },
      take: PAGE_ROWS,
      select,
    });

  for await (const run of rowsOf<Awaited<ReturnType<typeof newestFirst>>[number]>(newestFirst)) {
    const { documentId, blockId, finishedAt } = run;
    if (!finishedAt) {
      if (run.parentId) parentsInUse.add(run.parentId);
      continue;
    }
    bytes += run.bytes;
    for (const [hash, size] of Object.entries<number>(JSON.parse(run.blobs))) {
      if (!hashes.has(hash)) bytes += size;
      hashes.add(hash);
    }
    isPast ||=
      ++count > allowance.runs ||
      bytes > allowance.bytes ||
      now - finishedAt.getTime() > allowance.days * DAY_MS;
    const isLast = documentId && blockId && !blocks.has(`${documentId} ${blockId}`);
    if (isLast) blocks.add(`${documentId} ${blockId}`);
    // Whoever sent a run through the API has yet to fetch its result, however large.
    if (!isPast || parentsInUse.has(run.id) || (!blockId && now - finishedAt.getTime() < RECENT_MS)) continue;
    if (isLast && !run.cleared && (await isShown(deps, documentId, blockId, run.seq))) continue;
    if (!run.parentId) doomed.push(run.id);
  }
  // A child goes with its parent, whose output may pin its answer. Oldest first, or a crash halfway could
  // leave an older run to be shown in place of a cleared one.
  await inPages(doomed.reverse(), (page) =>
    db.run.deleteMany({ where: { OR: [{ id: { in: page } }, { parentId: { in: page } }] } }),
  );
}

/** Keeps each app's history, and each person's outside apps, within the allowance. */
export async function pruneRuns(deps: DocumentDeps, now: number, allowance = standard): Promise<void> {
  const { db } = deps;
  for (const { scope } of await db.run.groupBy({ by: ['scope'] }))
    await pruneScope(deps, scope, allowance, now);
  const old = { lt: new Date(now - allowance.days * DAY_MS) };
  await db.pageRun.deleteMany({ where: { startedAt: old, status: { not: 'running' } } });
}
