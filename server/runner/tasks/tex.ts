import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { workspacePath } from '@/lib/manifest/uri';
import { StepFailure } from '../context';
import { createLog } from '../log';
import { transfer } from '../streams';
import { firstHelperError, firstTexError } from './tex-errors';
import { helpersFor, type TexFiles, texFiles } from './tex-files';
import { localWorkspace, type TaskContext, type TaskHandler } from './types';

const flags = [
  '-interaction=nonstopmode',
  '-halt-on-error',
  '-file-line-error',
  '-no-shell-escape',
  '-recorder',
];

/** Resolves to what the program printed, and throws when it fails. */
type Program = (argv: string[], explain: (printed: string) => string | undefined) => Promise<string>;

/** Runs programs under the task's one deadline. */
function programsIn(cwd: string, context: TaskContext): Program {
  const { folder, sandbox } = localWorkspace(context);
  const { job } = context;
  const started = Date.now();
  return async (argv, explain) => {
    const log = createLog();
    const left = Math.max(0.001, job.deadlineSeconds - (Date.now() - started) / 1000);
    const exit = await sandbox.runCommand({
      ...job,
      workspace: folder,
      cwd,
      argv,
      // TeX breaks its messages at 79 characters otherwise.
      env: { ...job.env, max_print_line: '10000' },
      deadlineSeconds: job.deadlineSeconds && left,
      onOutput: log.write,
    });
    const printed = log.text();
    if (exit.status === 'success') return printed;
    context.print(printed);
    const late = exit.status === 'timed_out' && `LaTeX did not finish within ${job.deadlineSeconds} seconds.`;
    throw new StepFailure(exit.status, late || (explain(printed) ?? exit.error ?? `${argv[0]} failed.`));
  };
}

/** Repeats the engine until a pass has read exactly what it wrote. */
async function compile(
  engine: string[],
  job: string,
  cwd: string,
  files: TexFiles,
  context: TaskContext,
): Promise<void> {
  const run = programsIn(cwd, context);
  const helped = new Map<string, string>();
  let before = await files.notes();
  try {
    for (let pass = 1; pass <= limits.texPasses; pass++) {
      context.print(`${engine[0]}, pass ${pass}\n`);
      const printed = await run(engine, (text) => firstTexError(text, cwd));
      const notes = await files.notes();
      let isSettled = isDeepStrictEqual(before, notes);
      before = notes;
      for (const { argv, input, writes } of await helpersFor(notes, job, files)) {
        if (helped.get(writes) === input) continue;
        helped.set(writes, input);
        const old = await files.read(writes);
        context.print(await run(argv, firstHelperError));
        if ((await files.read(writes)) !== old) isSettled = false;
      }
      if (isSettled) return context.print(printed);
    }
    throw new Error(`The document's references still change after ${limits.texPasses} passes.`);
  } catch (error) {
    // What a broken pass leaves behind would break the next run too, after the source is mended.
    for (const name of [...(await files.notes()).keys(), ...helped.keys()]) await files.remove(name);
    throw error;
  }
}

export const texTask: TaskHandler<'tex-task'> = async (task, context) => {
  const { backend, request } = context;
  const main = workspacePath(task.main);
  const { dir, base, name: job } = posix.parse(main);
  const cwd = dir || '.';
  const files = texFiles(localWorkspace(context).folder, cwd, job);
  if (!(await files.has(base))) {
    throw new Refusal('not_found', `"${main}" does not exist in the workspace. Import it, or set "main".`);
  }
  await files.remove(`${job}.pdf`);
  await compile([task.engine, ...flags, `./${base}`], job, cwd, files, context);
  if (!(await files.has(`${job}.pdf`)))
    return { status: 'failure', error: `"${main}" has no pages, so there is no PDF.` };
  const pdf = posix.join(cwd, `${job}.pdf`);
  const output = task.output ? workspacePath(task.output) : pdf;
  if (output !== pdf)
    await transfer(await backend.read(pdf), request.signal, (content) => backend.write(output, content));
  return { status: 'success', found: [output] };
};
