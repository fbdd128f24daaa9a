import type { Message } from '@/lib/agents/types';
import { messageOf, Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { DEFAULT_AGENT_RECIPE } from '@/lib/manifest/script-kinds';
import { isActive } from '@/lib/runs/types';
import { actorFor } from '@/server/access/actor';
import { openDocument } from '@/server/documents/read';
import { withinDeadline } from '@/server/runner/models/task-support';
import { takeTurn } from '@/server/runner/models/turn';
import type { Conversation } from '@/server/runner/models/types';
import { callFrom, specsOf } from '@/server/runner/tool';
import { recipeAt } from '../host';
import { workbookTools } from '../tools';
import type { AgentDeps, ToolContext } from '../tools/context';
import { askLeave, type Desk } from './desk';
import { finishedEvent } from './run-events';
import { ASSISTANT_GUIDE } from './situation';

/** Keeps the desk in use until the job is over. */
function track({ log }: AgentDeps, desk: Desk, job: Promise<void>): void {
  const tracked = job
    .catch((error: unknown) => {
      if (!(error instanceof Refusal)) log.error({ err: error }, 'assistant failed');
    })
    .finally(() => {
      desk.jobs.delete(tracked);
      desk.changed();
    });
  desk.jobs.add(tracked);
}

/** Stop ends the run. When it ends by itself and `wakes`, the assistant gets a turn with its result. */
async function attend(deps: AgentDeps, desk: Desk, runId: string, wakes: boolean): Promise<void> {
  const actor = actorFor(desk.person);
  const { signal } = desk.stopper;
  const cancel = (): void => track(deps, desk, deps.runs.cancel(actor, { runId }));
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  try {
    const run = await deps.runs.waitFor(actor, { runId }, limits.deadlineSeconds);
    if (signal.aborted || !wakes || isActive(run.status)) return;
    const event = await finishedEvent(deps, run);
    desk.wakeUps++;
    startTurn(deps, desk, event);
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}

async function answer(deps: AgentDeps, desk: Desk, { id, messages }: Conversation, signal: AbortSignal) {
  if (desk.wakeUps > limits.assistantWakeUps)
    throw new Refusal(
      'too_many',
      `The assistant paused after ${limits.assistantWakeUps} long runs. Write to go on.`,
    );
  const actor = actorFor(desk.person);
  const document = await openDocument(deps, actor, { id: desk.documentId }, 'write');
  const allowed = new Set<string>();
  const longRuns = new Set<string>();
  const context: ToolContext<AgentDeps> = {
    ...{ deps, actor, signal },
    home: { projectId: document.projectId, folder: document.app ?? '' },
    open: { documentId: document.id, blockId: desk.blockId },
    async approve(wish) {
      if (!allowed.has(wish)) await askLeave(desk, wish, signal);
      allowed.add(wish);
    },
    onRun(runId, long) {
      if (long) longRuns.add(runId);
      track(deps, desk, attend(deps, desk, runId, long));
    },
  };
  await takeTurn({
    model: deps.models.model,
    recipe: await recipeAt(deps, actor, document, DEFAULT_AGENT_RECIPE),
    guide: ASSISTANT_GUIDE,
    tools: specsOf(workbookTools),
    callTool: (name, input) => callFrom(workbookTools, name, input, context),
    messages,
    async keep(message) {
      await deps.conversations.append(id, message);
      desk.draft = '';
      desk.changed();
    },
    onProgress(progress) {
      if (progress.type === 'text') desk.draft += progress.text;
      if (progress.type === 'retry') desk.draft = '';
      desk.changed();
    },
    isOver: () => longRuns.size > 0,
    signal,
  });
}

async function turn(deps: AgentDeps, desk: Desk, opening: Message): Promise<void> {
  const { conversations } = deps;
  const { signal } = desk.stopper;
  const id = await conversations.open(desk.address);
  // Even a turn that is stopped at once keeps what the person wrote.
  const { messages } = await conversations.begin(id, conversations.isBusy(id) ? signal : undefined);
  try {
    await conversations.append(id, opening);
    await withinDeadline({ signal, deadlineSeconds: limits.assistantTurnSeconds }, (limited) =>
      answer(deps, desk, { id, messages: [...messages, opening] }, limited),
    );
  } catch (error) {
    const text = signal.aborted ? 'Stopped.' : messageOf(error);
    await conversations.append(id, { role: 'notice', text, failed: !signal.aborted });
  } finally {
    desk.draft = '';
    conversations.end(id);
  }
}

export function startTurn(deps: AgentDeps, desk: Desk, opening: Message): void {
  desk.turns++;
  const job = turn(deps, desk, opening)
    .catch((error: unknown) => {
      if (!desk.stopper.signal.aborted) throw error;
    })
    .finally(() => desk.turns--);
  track(deps, desk, job);
  desk.changed();
}
