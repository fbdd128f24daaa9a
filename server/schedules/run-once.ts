import { atLeast } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import type { RunStatus } from '@/lib/runs/types';
import { whyAsked } from '@/lib/runs/why-asked';
import { actorFor, type Person } from '@/server/access/actor';
import { openDocument } from '@/server/documents/read';
import type { Runs } from '@/server/runs';
import { NeedsConfirmation } from '@/server/runs/confirmation';
import type { RunDeps } from '@/server/runs/deps';
import type { PageRun } from '@/server/runs/lookup';
import type { Run } from '@/server/runs/run';
import { standingConfirmation } from './approval';

export type ScheduleDeps = RunDeps & { runs: Runs };

export interface Due {
  documentId: string;
  user: Person;
  params: string;
  approved: string;
}

/** How a run ended, or why there may be none until a person has looked. */
export type Outcome = { status: RunStatus; error?: string } | { halted: string };

/** The longest that a timer can wait. */
const FOR_GOOD_SECONDS = 2_000_000;

function errorOf(ended: Run | PageRun): string | undefined {
  if (!('runs' in ended)) return ended.result?.error;
  const index = ended.runs.findLastIndex(Boolean);
  const error = ended.runs[index]?.result?.error;
  return error && `Block ${index + 1}: ${error}`;
}

/** Runs a document as the person who set its schedule, and waits for the end. */
export async function runOnce(
  deps: ScheduleDeps,
  { documentId, user, params, approved }: Due,
): Promise<Outcome> {
  const actor = actorFor(user);
  const key = { id: documentId };
  async function lostRight(): Promise<boolean> {
    const place = await deps.store.locate(documentId);
    return place !== null && !atLeast((await deps.policy.grantAt(actor, place))?.role ?? null, 'editor');
  }
  const lost = { halted: `${user.name} set it, and may no longer edit this document.` };
  if (await lostRight()) return lost;
  try {
    const document = await openDocument(deps, actor, key);
    const runId = await deps.runs.startBlock(actor, {
      document: key,
      until: document.kind === 'page',
      params: JSON.parse(params),
      confirm: await standingConfirmation(deps, user, document, JSON.parse(approved)),
    });
    const ended = await deps.runs.waitFor(actor, { runId }, FOR_GOOD_SECONDS);
    return { status: ended.status, error: errorOf(ended) };
  } catch (error) {
    if (error instanceof NeedsConfirmation) {
      return { halted: [whyAsked(error.confirmation), ...error.confirmation.touches].join(' ') };
    }
    if (!(error instanceof Refusal)) throw error;
    return (await lostRight()) ? lost : { status: 'failure', error: error.message };
  }
}
