import { setTimeout as sleep } from 'node:timers/promises';
import type { RunDeps } from './deps';
import { type FullResult, footprintOf, packResult, type StoredResult } from './results';
import type { Run } from './run';

const RETRY_MS = 1000;

/**
 * Ends a run's record. A full disk or a lost database must not cost the result, so it tries until `giveUp` says
 * otherwise. A record that is left open counts as interrupted at the next start.
 */
export async function storeResult(
  { db, blobs, log }: RunDeps,
  run: Run,
  outcome: FullResult,
  { waiting, giveUp }: { waiting(): void; giveUp(): boolean },
): Promise<{ result: StoredResult; finishedAt: Date }> {
  const finishedAt = new Date();
  for (let tries = 0; ; tries++) {
    try {
      const result = await packResult(blobs, outcome);
      const footprint = footprintOf(run.manifest, outcome, result);
      const data = { status: result.status, finishedAt, result: JSON.stringify(result), ...footprint };
      await db.run.updateMany({ where: { id: run.id }, data });
      return { result, finishedAt };
    } catch (error) {
      if (tries === 0) log.error({ err: error, runId: run.id }, 'could not store a result');
      if (giveUp()) return { result: outcome, finishedAt };
      waiting();
      await sleep(RETRY_MS);
    }
  }
}
