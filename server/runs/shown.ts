import { LRUCache } from 'lru-cache';
import { parseManifest } from '@/lib/manifest/parse';
import { listedOutputs } from '@/lib/runs/in-order';
import { isActive } from '@/lib/runs/types';
import type { Managed } from '@/server/collab/types';
import { inPages } from '@/server/db/pages';
import type { RunDeps } from './deps';
import type { Launcher } from './launcher';
import type { News } from './news';
import { blockBefore } from './out-of-date';
import { fromRow, type Run, withUser } from './run';

/** What the stored text says of the run that a block shows. */
function managedFor(run: Run | undefined): Managed | null {
  if (!run) return null;
  if (isActive(run.status)) return { run: { id: run.id, startedAt: run.startedAt.toISOString() } };
  const outputs = run.result ? listedOutputs(run.result) : [];
  if (outputs.length === 0) return null;
  const parsed = parseManifest(run.manifest);
  if (parsed.ok && parsed.manifest.output) return null;
  return { output: outputs.map(({ path, uri, kind, title }) => ({ path, uri, kind, title })) };
}

export type Shown = ReturnType<typeof createShown>;

/** Which run each block shows, and the `$run:` and `$output:` that follow from it. */
export function createShown(
  { db, collab }: RunDeps,
  launcher: Launcher,
  news: Pick<News, 'changed' | 'starting'>,
) {
  const latestByDocument = new LRUCache<string, Promise<Map<string, Run>>>({ max: 200 });

  async function loadLatest(documentId: string): Promise<Map<string, Run>> {
    const groups = await db.run.groupBy({
      by: ['blockId'],
      where: { documentId, blockId: { not: null }, finishedAt: { not: null } },
      _max: { seq: true },
    });
    const seqs = groups.flatMap((group) => group._max.seq ?? []);
    const runs = new Map<string, Run>();
    await inPages(seqs, async (some) => {
      const rows = await db.run.findMany({ where: { seq: { in: some }, cleared: false }, include: withUser });
      for (const row of rows) runs.set(row.blockId as string, fromRow(row));
    });
    return runs;
  }

  function latest(documentId: string): Promise<Map<string, Run>> {
    let loading = latestByDocument.get(documentId);
    if (!loading) {
      loading = loadLatest(documentId);
      latestByDocument.set(documentId, loading);
      loading.catch(() => latestByDocument.delete(documentId));
    }
    return loading;
  }

  /** By block id. A block that was started twice shows the earlier run until that ends, so that it can be stopped. */
  async function runsOf(documentId: string): Promise<Map<string, Run>> {
    const runs = new Map(await latest(documentId));
    for (const { run } of [...launcher.active.values()].reverse()) {
      if (run.documentId === documentId && run.blockId) runs.set(run.blockId, run);
    }
    return runs;
  }

  async function mark(documentId: string, blockIds: string[]): Promise<void> {
    const runs = await runsOf(documentId);
    await collab.setManaged(documentId, new Map(blockIds.map((id) => [id, managedFor(runs.get(id))])));
  }

  async function writeBack(documentId: string, blockIds: string[]): Promise<void> {
    await mark(documentId, blockIds);
    news.changed(documentId);
  }

  launcher.onStartAndEnd(async ({ run, basis }) => {
    if (!run.documentId || !run.blockId) return;
    if (isActive(run.status)) {
      news.starting(run.documentId);
      const runs = await latest(run.documentId);
      basis.follows = blockBefore(run, await collab.blocks(run.documentId), runs);
      return mark(run.documentId, [run.blockId]);
    }
    const runs = await latest(run.documentId);
    if (run.seq > (runs.get(run.blockId)?.seq ?? 0)) runs.set(run.blockId, run);
    await writeBack(run.documentId, [run.blockId]);
  });

  return {
    runsOf,
    writeBack,

    /** Leaves a run that is still going, and the history. */
    async clear(documentId: string, blockIds: string[]): Promise<void> {
      const runs = await latest(documentId);
      // The earlier runs too: they would keep the block's files open to viewers, or come to be shown again.
      const where = { documentId, cleared: false, finishedAt: { not: null } };
      await inPages(blockIds, (some) =>
        db.run.updateMany({ where: { ...where, blockId: { in: some } }, data: { cleared: true } }),
      );
      for (const id of blockIds) runs.delete(id);
      await writeBack(documentId, blockIds);
    },

    /** A `$run:` that arrived with a text, or outlived a crash, may name a run that is over. */
    async dropStaleMarks(documentId: string): Promise<void> {
      const stale = (await collab.blocks(documentId)).filter(({ id, managed }) => {
        if (!managed || !('run' in managed)) return false;
        const run = launcher.active.get(managed.run.id)?.run;
        return run?.documentId !== documentId || run.blockId !== id;
      });
      if (stale.length > 0)
        await writeBack(
          documentId,
          stale.map((block) => block.id),
        );
    },
  };
}
