import type { RunDeps } from './deps';
import { ended, INTERRUPTED } from './launcher';
import type { Shown } from './shown';

/** Far longer than a finished run's `$output:` can wait in memory for its save. */
const UNSAVED_MS = 60_000;

/** At start: ends the runs that the last server left open, and brings their documents in line. Repeats no run. */
export async function recoverRuns({ db, store, collab, log }: RunDeps, shown: Shown): Promise<void> {
  const { _max } = await db.run.aggregate({ _max: { finishedAt: true } });
  const result = JSON.stringify(ended('interrupted', '', INTERRUPTED));
  await db.run.updateMany({
    where: { finishedAt: null },
    data: { status: 'interrupted', finishedAt: new Date(), result },
  });
  await db.pageRun.updateMany({ where: { status: 'running' }, data: { status: 'interrupted' } });

  const since = new Date((_max.finishedAt?.getTime() ?? 0) - UNSAVED_MS);
  const recent = await db.run.groupBy({
    by: ['documentId', 'blockId'],
    where: { finishedAt: { gte: since }, blockId: { not: null } },
    _max: { finishedAt: true },
  });
  for (const documentId of new Set(recent.flatMap((group) => group.documentId ?? []))) {
    if (!(await store.locate(documentId))) continue;
    const { updatedAt } = await db.document.findUniqueOrThrow({
      where: { id: documentId },
      select: { updatedAt: true },
    });
    const unsaved = recent.filter(
      (group) => group.documentId === documentId && Number(group._max.finishedAt) >= Number(updatedAt),
    );
    try {
      await shown.writeBack(
        documentId,
        unsaved.flatMap((group) => group.blockId ?? []),
      );
      await shown.dropStaleMarks(documentId);
      await collab.flush(documentId);
    } catch (error) {
      log.error({ err: error, documentId }, 'could not recover the runs of a document');
    }
  }
}
