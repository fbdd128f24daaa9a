import { z } from 'zod';
import { limits } from '@/lib/limits';
import { checked, filePath, filled } from './fields';

export const stateTypes = ['exec', 'python', 'js', 'r'] as const;
export type StateType = (typeof stateTypes)[number];

const output = z.union([
  filePath,
  z.object({
    path: filePath.describe('A file that the task writes.'),
    as: filled.optional().describe('Show it as this kind, such as records, tree or chart.'),
    kind: filled.optional().describe('Another name for "as".'),
    title: z.string().optional().describe('The heading above it.'),
  }),
]);

const seconds = z.number().min(0).max(limits.deadlineSeconds);

const variableName = checked((name) => {
  if (!/^[A-Za-z_]\w*$/.test(name)) {
    throw new Error(`"${name}" cannot name an environment variable. Use letters, digits and "_".`);
  }
});

const common = {
  output: filePath.optional().describe('The file that the task writes. It is shown under the block.'),
  outputs: z.array(output).default([]).describe('The files that the task writes. A missing one fails it.'),
  deadlineSeconds: seconds.optional().describe('Stop the task after this long. 0 means never.'),
  timeoutSeconds: seconds.optional().describe('Another name for deadlineSeconds.'),
  secrets: z
    .record(variableName, filled)
    .default({})
    .describe('Secrets to give to the task, as ENV_NAME: secret-name.'),
};

const source = {
  code: z.string().optional().describe('The code to run.'),
  script: filePath.optional().describe('A workspace file to run, in place of "code".'),
};

const conversation = {
  prompt: z.string().describe('What to ask.'),
  recipe: filled.optional().describe('The recipe that sets the model, its instructions and its tools.'),
  report: filled.optional().describe('For an isolated worker of a verified run: what its report must hold.'),
};

function task<const Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  about: string,
  shape: Shape,
) {
  return z.object({ type: z.literal(type).describe(about), ...shape, ...common }).describe(about);
}

export const taskSchema = z.discriminatedUnion('type', [
  task('exec', 'Runs a bash command.', { command: z.string().describe('The command, of any length.') }),
  task('python', 'Runs Python.', source),
  task('js', 'Runs JavaScript in Node.js.', source),
  task('r', 'Runs R. New and changed top-level files are its outputs.', source),
  task('tex-task', 'Compiles LaTeX to PDF.', {
    main: filePath.default('main.tex').describe('The root .tex file.'),
    engine: z.enum(['pdflatex', 'xelatex', 'lualatex']).default('pdflatex').describe('The LaTeX engine.'),
  }),
  task('state-status', "Shows this document's state.", {
    for: z.enum(stateTypes).optional().describe('Only the state of this task type.'),
    mode: z.enum(['info', 'header', 'footer', 'cache']).default('info').describe('What to show.'),
  }),
  task('llm', 'Asks a language model once and writes the answer to the output file.', {
    ...conversation,
    inputs: z.array(filePath).default([]).describe('Workspace files to send with the prompt.'),
  }),
  task('agent', "Gives the session's agent a turn and waits for its answer.", conversation),
  task('spawn', 'Starts a new agent.', {
    ...conversation,
    wait: z.boolean().default(false).describe('Wait for its reply and capture it.'),
  }),
]);

export type Task = z.output<typeof taskSchema>;
export type TaskType = Task['type'];
export type TaskOf<Type extends TaskType> = Extract<Task, { type: Type }>;
