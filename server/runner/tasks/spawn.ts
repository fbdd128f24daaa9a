import { stringify } from 'yaml';
import { Refusal } from '@/lib/errors';
import type { Manifest, TaskOf } from '@/lib/manifest/schema';
import { DEFAULT_AGENT_RECIPE } from '@/lib/manifest/script-kinds';
import { openFile, writeWorkspaceFile } from '@/server/sandbox/files';
import { agentsOf, hasSession } from '../models/task-support';
import { localWorkspace, type TaskHandler } from './types';

function childOf(task: TaskOf<'spawn'>, recipe: string, { workspace, params }: Manifest): string {
  const { prompt, secrets, wait } = task;
  return stringify({
    title: 'Spawned agent',
    // A child that starts after its parent has ended finds no ephemeral workspace, and must leave none.
    workspace: {
      name: workspace.name,
      type: !wait && workspace.type === 'ephemeral' ? 'ephemeral' : undefined,
    },
    // The run hands on only the page's values, and a block may have parameters of its own.
    params,
    session: { recipe },
    tasks: [{ type: 'agent', prompt, secrets, deadlineSeconds: task.deadlineSeconds ?? task.timeoutSeconds }],
  });
}

async function lastChange(folder: string, path: string | undefined): Promise<bigint | undefined> {
  const file = path ? await openFile(folder, path).catch(() => null) : null;
  return (await file?.stat({ bigint: true }).finally(() => file.close()))?.ctimeNs;
}

export const spawnTask: TaskHandler<'spawn'> = async (task, context) => {
  if (!hasSession(context))
    throw new Refusal(
      'bad_input',
      'A spawn task requires a process context. Add "session: {enabled: true}".',
    );
  if (!task.prompt.trim()) throw new Refusal('bad_input', 'The prompt is empty.');
  const { manifest, signal } = context.request;
  const { folder } = localWorkspace(context);
  const agents = agentsOf(context);
  const recipe = task.recipe ?? manifest.session?.recipe ?? DEFAULT_AGENT_RECIPE;
  // Nobody may be watching the child, so what would fail it at once fails this task.
  await Promise.all([agents.recipe(recipe), agents.model.contextTokens()]);

  const before = await lastChange(folder, task.output);
  const child = { source: childOf(task, recipe, manifest), wait: task.wait };
  const { runId, ended } = await agents.spawn(child, signal, context.print);
  if (!ended) {
    context.print(`Started the agent as run ${runId}.\n`);
    return { status: 'success' };
  }
  signal.throwIfAborted();
  const { result, reply } = ended;
  const [output] = result.tasks[0]?.outputs ?? [];
  if (result.status !== 'success' || !output) {
    const status = result.status === 'timed_out' ? 'timed_out' : 'failure';
    return { status, error: `The spawned agent gave no reply. ${result.error}` };
  }
  // A file that the child wrote itself is worth more than its word that it did.
  if (task.output && (await lastChange(folder, task.output)) === before)
    await writeWorkspaceFile(folder, task.output, reply);
  return { status: 'success', pinned: output };
};
