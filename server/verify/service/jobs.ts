import { once } from 'node:events';
import { stringify } from 'yaml';
import { actorFor } from '@/server/access/actor';
import type { LiveBlock } from '@/server/collab/types';
import { openDocument } from '@/server/documents/read';
import { queueKey } from '@/server/runner/queue';
import { requireConfirmation } from '@/server/runs/confirmation';
import type { FullResult } from '@/server/runs/results';
import type { Plan } from '../plan';
import type { RunJob } from '../types';
import type { StoredPage, VerifyDeps } from './page';

export function confirmReach(deps: VerifyDeps, stored: StoredPage, plan: Plan, token?: string) {
  const { person, document, blocks } = stored;
  const running = plan.running.map(({ index }) => blocks[index] as LiveBlock);
  return requireConfirmation(deps, person, document, running, token);
}

/** Runs `work` once the page's workspaces are free, and keeps all other runs waiting until it is over. */
export async function withWorkspaces(
  { runs }: VerifyDeps,
  { origin, document }: StoredPage,
  plan: Plan,
  signal: AbortSignal,
  work: () => Promise<void>,
): Promise<void> {
  const { reserved, active } = runs.launcher;
  const keys = plan.workspaces.map((name) => queueKey(origin.scope, name));
  const stopped = once(signal, 'abort');
  async function waitFor(others: unknown): Promise<void> {
    signal.throwIfAborted();
    await Promise.race([others, stopped]);
    signal.throwIfAborted();
  }

  await waitFor(runs.pageRunsDone(document.id));
  while (keys.some((key) => reserved.has(key)))
    await waitFor(Promise.all(keys.map((key) => reserved.get(key))));
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  for (const key of keys) reserved.set(key, released);
  try {
    // A run without progress has yet to look at the reservations.
    const ahead = [...active.values()].filter(
      ({ run }) => run.progress && keys.includes(queueKey(run.scope, run.workspace)),
    );
    await waitFor(Promise.all(ahead.map(({ done }) => done)));
    await work();
  } finally {
    for (const key of keys) reserved.delete(key);
    release();
  }
}

/** Each job is an ordinary run, which its block shows and the history keeps. */
export function jobRunner(deps: VerifyDeps, stored: StoredPage, signal: AbortSignal): RunJob {
  const { page, person, origin, document, blocks } = stored;
  const begun = new Set<string>();
  const freshIn = (workspace: string): boolean => !begun.has(workspace) && Boolean(begun.add(workspace));
  return async ({ index, isolated, exportOf, manifest, checkpoint, recipes }) => {
    signal.throwIfAborted();
    await openDocument(deps, actorFor(person), { id: document.id }, 'run');
    const { id: blockId, source } = blocks[index] as LiveBlock;
    const { done } = await deps.runs.launcher.launch({
      ...{ person, origin, signal, params: page.params },
      ...(exportOf
        ? { blockId: null, source: stringify(manifest), parent: { id: exportOf } }
        : { blockId, source }),
      conversation: isolated ? 'fresh' : undefined,
      variables: page.frontMatter.variables === true ? { freshIn } : undefined,
      verified: { manifest, checkpoint, recipes },
    });
    const { id, result } = await done;
    return { runId: id, result: result as FullResult };
  };
}
