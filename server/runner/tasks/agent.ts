import { Readable } from 'node:stream';
import { usageOf } from '@/lib/agents/describe';
import { formatProcessUri, type PinnedMessage } from '@/lib/agents/process-uri';
import type { Recipe } from '@/lib/agents/recipes';
import type { Message } from '@/lib/agents/types';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import type { TaskOf } from '@/lib/manifest/schema';
import { DEFAULT_AGENT_RECIPE } from '@/lib/manifest/script-kinds';
import { agentsOf, createNarrator, sessionOf, withinDeadline } from '../models/task-support';
import { takeTurn } from '../models/turn';
import type { Conversation } from '../models/types';
import { specsOf } from '../tool';
import { callTool, workspaceTools } from '../tools';
import { localWorkspace, type TaskContext, type TaskHandler } from './types';

const WORKSPACE_GUIDE =
  'The file_ tools and exec_run work in your workspace, a folder whose files last from one turn to the next.';

/** Only the names: a value is whatever somebody typed, and must not become an instruction. */
function parameterGuide({ job }: TaskContext): string {
  const names = Object.keys(job.env ?? {}).join(', ');
  return names && `The run's parameters are environment variables of exec_run: ${names}.`;
}

function recipeFor(task: TaskOf<'agent'>, context: TaskContext): Promise<Recipe> {
  const agents = agentsOf(context);
  const name = task.recipe ?? context.request.manifest.session?.recipe;
  if (name || agents.hasSession) return agents.recipe(name ?? DEFAULT_AGENT_RECIPE);
  throw new Refusal(
    'bad_input',
    `A session without a recipe is no agent. Add "recipe: ${DEFAULT_AGENT_RECIPE}" to it.`,
  );
}

async function converse(
  prompt: string,
  recipe: Recipe,
  conversation: Conversation,
  context: TaskContext,
): Promise<PinnedMessage & { text: string }> {
  const { job, mask } = context;
  const agents = agentsOf(context);
  const narrator = createNarrator(context.print);
  const { specs, guide } = await agents.tools();
  const added: Message[] = [];
  const last = { processId: conversation.id, messageId: '', text: '' };

  async function keep(message: Message): Promise<void> {
    added.push(message);
    const isAnswer = message.role === 'assistant' && message.calls.length === 0;
    last.text = mask.text(message.text);
    last.messageId = await agents.append(conversation.id, { ...message, text: last.text }, isAnswer);
    if (message.role === 'tool' && message.failed) narrator.line(`  ✗ ${message.text.split('\n', 1)[0]}`);
  }

  await keep({ role: 'user', text: prompt });
  try {
    await takeTurn({
      model: agents.model,
      recipe,
      guide: [WORKSPACE_GUIDE, parameterGuide(context), guide].filter(Boolean).join(' '),
      tools: [...specsOf(workspaceTools), ...specs],
      callTool: (name, input) =>
        Object.hasOwn(workspaceTools, name)
          ? callTool(name, input, { ...localWorkspace(context), job })
          : agents.callTool(name, input, job.signal),
      messages: [...conversation.messages, ...added],
      keep,
      onProgress: narrator.onProgress,
      mask: mask.text,
      signal: job.signal,
    });
  } finally {
    if (added.length > 1) narrator.usage(usageOf(added));
  }
  return last;
}

export const agentTask: TaskHandler<'agent'> = async (task, context) => {
  if (!task.prompt.trim()) throw new Refusal('bad_input', 'The prompt is empty.');
  const agents = agentsOf(context);
  const recipe = await recipeFor(task, context);
  // Without a model, nothing is added to the conversation.
  await agents.model.contextTokens();
  const deadlineSeconds = task.deadlineSeconds ?? task.timeoutSeconds ?? limits.agentDeadlineSeconds;

  const { text, ...pinned } = await withinDeadline({ ...context.job, deadlineSeconds }, async (signal) => {
    const conversation = await agents.begin(sessionOf(context), signal);
    try {
      const job = { ...context.job, signal, deadlineSeconds: 0 };
      return await converse(task.prompt, recipe, conversation, { ...context, job });
    } finally {
      await agents.end(conversation.id);
    }
  });
  const blob = await context.request.host.keepOutput?.(Readable.from([Buffer.from(text)]));
  const answer = {
    path: 'answer.md',
    uri: formatProcessUri(pinned),
    kind: 'markdown',
    mime: 'text/markdown',
  };
  return { status: 'success', pinned: { ...answer, ...(blob && { blob }) } };
};
