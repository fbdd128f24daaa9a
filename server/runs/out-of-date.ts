import type { ParamValues } from '@/lib/params/types';
import { changedParams } from '@/lib/params/values';
import { EDITED } from '@/lib/runs/types';
import type { LiveBlock } from '@/server/collab/types';
import type { Run } from './run';

/** What a run's result rests on, beside its manifest and parameters. */
export interface Basis {
  /** The documents that it read, by id, as they were then. */
  imports: Record<string, { name: string; hash: string }>;
  /** The nearest block above that had run in its workspace. */
  follows?: string;
}

export interface Present {
  blocks: LiveBlock[];
  runs: Map<string, Run>;
  params: ParamValues;
  /** By document id. A deleted document has none. */
  hashes: Map<string, string | undefined>;
}

// These name no block, so that they stay the same for all blocks below while a page runs, and are sent only once.
const EARLIER_CHANGED = 'An earlier block changed.';
const EARLIER_RAN = 'An earlier block ran again.';
const EARLIER_STALE = 'An earlier block is out of date.';

const workspaceOf = ({ scope, workspace }: Run): string => `${scope}/${workspace}`;

export function blockBefore(run: Run, blocks: LiveBlock[], runs: Map<string, Run>): string | undefined {
  const above = blocks.slice(
    0,
    Math.max(
      0,
      blocks.findIndex(({ id }) => id === run.blockId),
    ),
  );
  return above.findLast(({ id }) => {
    const other = runs.get(id);
    return other && workspaceOf(other) === workspaceOf(run);
  })?.id;
}

function changedInput(run: Run, { params, hashes }: Present): string | undefined {
  const [param] = changedParams(run.params, params);
  if (param) return `The parameter "${param}" changed.`;
  for (const [id, { name, hash }] of Object.entries(run.result?.basis?.imports ?? {})) {
    const now = hashes.get(id);
    if (now !== hash) return `The import ${name} ${now ? 'changed' : 'was deleted'}.`;
  }
  return undefined;
}

/** Why each block's result may no longer be true, by block id, in one pass down the page. */
export function reasonsOf(present: Present): Map<string, string> {
  const reasons = new Map<string, string>();
  const passed = new Set<string>();
  /** What the blocks so far mean for those below them. */
  const above = new Map<string, { latestSeq: number; reason?: string }>();
  for (const block of present.blocks) {
    const run = present.runs.get(block.id);
    passed.add(block.id);
    if (!run) continue;
    const earlier = above.get(workspaceOf(run)) ?? { latestSeq: 0 };
    const follows = run.result?.basis?.follows;
    const edited = run.manifest !== block.source;
    const reason =
      (edited ? EDITED : changedInput(run, present)) ??
      (follows && !passed.has(follows) ? 'An earlier block was deleted or moved.' : undefined) ??
      (earlier.latestSeq > run.seq ? EARLIER_RAN : earlier.reason);
    if (reason) reasons.set(block.id, reason);
    above.set(workspaceOf(run), {
      latestSeq: Math.max(earlier.latestSeq, run.seq),
      reason: edited ? EARLIER_CHANGED : (earlier.reason ?? (reason && EARLIER_STALE)),
    });
  }
  return reasons;
}
