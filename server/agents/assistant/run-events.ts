/** How the assistant hears that a long run has ended. */
import type { Message } from '@/lib/agents/types';
import { isActive } from '@/lib/runs/types';
import type { Actor } from '@/server/access/actor';
import { cutResult } from '@/server/runner/models/window';
import { unlessMissing } from '@/server/runner/workspaces/entries';
import type { PageRun } from '@/server/runs/lookup';
import { report } from '@/server/runs/report';
import type { Run } from '@/server/runs/run';
import type { Address } from '../conversations';
import type { AgentDeps } from '../tools/context';

const RESULT_TOKENS = 2000;
const STARTERS = ['compose_run', 'compose_block_run'];
/** Only the start is read, since a long result is stored with its middle cut out. */
const STILL_RUNNING = /^\{"runId":"([^"]+)","running":true/;

export async function finishedEvent({ blobs }: AgentDeps, run: Run | PageRun): Promise<Message> {
  const { id: runId, status } = run;
  const payload = JSON.stringify({ runId, status, result: await report(blobs, run) });
  return {
    role: 'event',
    text: `COMPOSE_FINISHED ${cutResult(payload, RESULT_TOKENS)}`,
    summary: status === 'success' ? 'The run finished.' : `The run ended: ${status.replace('_', ' ')}.`,
  };
}

function awaitedRuns(messages: Message[]): string[] {
  const events = messages.filter(({ role }) => role === 'event');
  return messages
    .filter((message) => message.role === 'tool' && STARTERS.includes(message.name))
    .flatMap(({ text }) => STILL_RUNNING.exec(text)?.[1] ?? [])
    .filter((runId) => !events.some(({ text }) => text.includes(runId)));
}

/**
 * Adds the events that an earlier server process still owed. They start no turn: a model that is told of an
 * interrupted run would repeat it, and only a person may decide that.
 */
export async function addMissedEvents(deps: AgentDeps, actor: Actor, address: Address): Promise<void> {
  const { conversations, runs } = deps;
  const id = await conversations.find(address);
  if (!id) return;
  for (const runId of awaitedRuns((await conversations.latest(id)).messages)) {
    const run = await unlessMissing(runs.getRun(actor, { runId }));
    // Stop ends a wait without an event.
    if (run && !isActive(run.status) && run.status !== 'cancelled')
      await conversations.append(id, await finishedEvent(deps, run));
  }
}
