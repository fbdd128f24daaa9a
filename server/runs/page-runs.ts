import { parseManifest } from '@/lib/manifest/parse';
import type { ParamValues } from '@/lib/params/types';
import type { PageRunView, RunStatus } from '@/lib/runs/types';
import type { Person } from '@/server/access/actor';
import type { LiveBlock } from '@/server/collab/types';
import { newId } from '@/server/db/ids';
import type { RunDeps } from './deps';
import type { Launcher } from './launcher';
import type { Origin } from './origin';

export interface ActivePageRun {
  view: PageRunView;
  person: Person;
  origin: Origin;
  stop(): void;
  done: Promise<void>;
}

/** A block that cannot be read is not skipped: reaching it fails the run and says why. */
export function runsWithPage(block: LiveBlock): boolean {
  if (!block.source.includes('autoRun')) return true;
  const parsed = parseManifest(block.source);
  return !parsed.ok || parsed.manifest.autoRun;
}

export type PageRuns = ReturnType<typeof createPageRuns>;

/** Run All Until: one job that runs the blocks as they were when it began, and stops at the first that fails. */
export function createPageRuns(
  { db, log }: RunDeps,
  launcher: Launcher,
  changed: (documentId: string) => void,
) {
  const active = new Map<string, ActivePageRun>();

  /** Nothing may come between the blocks of a page run that share variables, or its result would rest on that. */
  function allDone(documentId: string): Promise<unknown> | undefined {
    const running = [...active.values()].filter(({ origin }) => origin.documentId === documentId);
    return running.length > 0 ? Promise.all(running.map(({ done }) => done)) : undefined;
  }

  async function start(
    person: Person,
    origin: Origin,
    documentId: string,
    blocks: LiveBlock[],
    params: ParamValues,
    keepsVariables: boolean,
  ): Promise<string> {
    const id = newId();
    const plan = blocks.map((block) => (runsWithPage(block) ? { block, runId: newId() } : null));
    const steps = plan.filter((step) => step !== null);
    const runIds = JSON.stringify(plan.map((step) => step?.runId ?? null));
    await db.pageRun.createMany({ data: { id, documentId, status: 'running', runIds } });

    const stopper = new AbortController();
    const { signal } = stopper;
    const view: PageRunView = { id, blockIds: steps.map((step) => step.block.id), current: 0 };

    const begun = new Set<string>();
    const freshIn = (workspace: string): boolean => !begun.has(workspace) && Boolean(begun.add(workspace));
    const sharing = keepsVariables && { variables: { freshIn }, after: allDone(documentId) };

    async function runInTurn(): Promise<RunStatus> {
      for (const [index, { block, runId }] of steps.entries()) {
        if (signal.aborted) return 'cancelled';
        view.current = index;
        const { done } = await launcher.launch({
          id: runId,
          person,
          origin,
          blockId: block.id,
          source: block.source,
          params,
          signal,
          ...sharing,
        });
        const { status } = await done;
        if (status !== 'success') return status;
      }
      return 'success';
    }

    const failed = (error: unknown): RunStatus => {
      log.error({ err: error, runId: id }, 'page run failed');
      return 'interrupted';
    };
    const done = runInTurn()
      .catch(failed)
      .then((status) => db.pageRun.updateMany({ where: { id }, data: { status } }))
      .catch(failed)
      .then(() => {
        active.delete(id);
        changed(documentId);
      });
    active.set(id, { view, person, origin, stop: () => stopper.abort(), done });
    return id;
  }

  return { start, allDone, active: active as ReadonlyMap<string, ActivePageRun> };
}
