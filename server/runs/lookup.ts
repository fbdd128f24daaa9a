import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@/lib/errors';
import type { RunStatus, StoredBlob } from '@/lib/runs/types';
import type { Actor } from '@/server/access/actor';
import type { Action, Place } from '@/server/access/policy';
import type { RunDeps } from './deps';
import type { Launcher } from './launcher';
import type { PageRuns } from './page-runs';
import { outputsOf } from './results';
import { fromRow, type Run, withUser } from './run';

export interface PageRun {
  id: string;
  status: RunStatus;
  /** Null for a block that was skipped, or not reached. */
  runs: (Run | null)[];
}

/** A run or a page run, and the project that it is asked for in. */
export interface RunKey {
  runId: string;
  projectId?: string;
}

export function createLookup({ db, policy, store }: RunDeps, launcher: Launcher, pageRuns: PageRuns) {
  async function load(id: string): Promise<Run | null> {
    const active = launcher.active.get(id)?.run;
    if (active) return active;
    const row = await db.run.findUnique({ where: { id }, include: withUser });
    return row && fromRow(row);
  }

  /** A run of a document goes with the document. A run of sent YAML is its sender's alone. */
  async function placeOf(actor: Actor, run: Run): Promise<Place | null> {
    if (run.documentId) return store.locate(run.documentId);
    return run.user.id === actor.person?.id ? { projectId: run.projectId, path: run.baseDir } : null;
  }

  function allow(actor: Actor, action: Action, { projectId }: RunKey, place: Place | null) {
    return policy.require(actor, action, projectId && projectId !== place?.projectId ? null : place);
  }

  async function getRun(actor: Actor, key: RunKey): Promise<Run> {
    const run = await load(key.runId);
    await allow(actor, 'read', key, run && (await placeOf(actor, run)));
    return run as Run;
  }

  async function get(
    actor: Actor,
    key: RunKey,
    action: Action = 'read',
    known?: Run,
  ): Promise<Run | PageRun> {
    const run = known ?? (await load(key.runId));
    if (run) {
      await allow(actor, action, key, await placeOf(actor, run));
      return run;
    }
    const page = await db.pageRun.findUnique({ where: { id: key.runId } });
    await allow(actor, action, key, page && (await store.locate(page.documentId)));
    const ids: (string | null)[] = JSON.parse(page?.runIds ?? '[]');
    const runs = await Promise.all(ids.map((id) => (id ? load(id) : null)));
    return { id: key.runId, status: page?.status as RunStatus, runs };
  }

  const activeOne = (id: string) => launcher.active.get(id) ?? pageRuns.active.get(id);

  return {
    get,
    getRun,

    async getOutputBlob(actor: Actor, runId: string, hash: string): Promise<StoredBlob> {
      const { result, progress } = await getRun(actor, { runId });
      const outputs = progress?.displayed.map(({ output }) => output) ?? outputsOf(result);
      const blob = outputs.find((output) => output.blob?.hash === hash)?.blob;
      if (!blob) throw new Refusal('not_found', 'The run has no such output.');
      return blob;
    },

    /** Like `get`, but first gives the run some time to end. */
    async waitFor(actor: Actor, key: RunKey, seconds: number): Promise<Run | PageRun> {
      const active = activeOne(key.runId);
      if (active && seconds > 0) {
        const timer = new AbortController();
        await Promise.race([active.done, sleep(seconds * 1000, null, { signal: timer.signal })]).finally(() =>
          timer.abort(),
        );
      }
      return get(actor, key, 'read', active && 'run' in active ? active.run : undefined);
    },

    /** Stopping a run that is over does nothing. */
    async cancel(actor: Actor, key: RunKey): Promise<void> {
      await get(actor, key, 'run');
      activeOne(key.runId)?.stop();
    },
  };
}
