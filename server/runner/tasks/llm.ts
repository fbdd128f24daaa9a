import { DEFAULT_LLM_RECIPE } from '@/lib/agents/recipes';
import { Refusal } from '@/lib/errors';
import { workspacePath } from '@/lib/manifest/uri';
import { writeWorkspaceFile } from '@/server/sandbox/files';
import { readInputs } from '../models/inputs';
import { agentsOf, createNarrator, withinDeadline } from '../models/task-support';
import { doesNotFit, roomIn, tokensOf } from '../models/window';
import { localWorkspace, type TaskHandler } from './types';

export const llmTask: TaskHandler<'llm'> = async (task, context) => {
  const { folder } = localWorkspace(context);
  const agents = agentsOf(context);
  const { model } = agents;
  const { prompt } = task;
  if (!prompt.trim()) throw new Refusal('bad_input', 'The prompt is empty.');
  const recipe = await agents.recipe(task.recipe ?? DEFAULT_LLM_RECIPE);
  if (!recipe.internal) {
    const advice = `Give it "internal: true", use ${DEFAULT_LLM_RECIPE}, or make this an agent task.`;
    throw new Refusal(
      'bad_input',
      `An llm task needs an internal recipe, and "${recipe.name}" is not. ${advice}`,
    );
  }
  const declared = task.output ?? task.outputs[0] ?? '';
  const output = workspacePath(typeof declared === 'string' ? declared : declared.path);
  const system = recipe.promptPrefix ?? '';
  const room = roomIn(await model.contextTokens());
  const asked = tokensOf([system, prompt]);
  if (asked > room) throw doesNotFit('The prompt', asked, room);

  const narrator = createNarrator(context.print);
  const answer = await withinDeadline(context.job, async (signal) => {
    const wanted = { folder, listed: task.inputs, prompt, output, room: room - asked };
    const inputs = await readInputs({ ...wanted, signal, say: narrator.line });
    const files = inputs.map(({ path, text }) => `<file path=${JSON.stringify(path)}>\n${text}\n</file>`);
    const text = context.mask.text([...files, prompt].join('\n\n'));
    const question = { system, tools: [], params: recipe.params };
    return model.ask({ ...question, messages: [{ role: 'user', text }] }, signal, narrator.onProgress);
  });
  narrator.usage(answer.usage);
  if (answer.calls.length > 0)
    throw new Refusal('bad_input', 'The model called a tool, and an llm task has none. Use an agent task.');
  await writeWorkspaceFile(folder, output, answer.text);
  return { status: 'success' };
};
