import type { RunOutput, RunResult } from './types';

/** The folder of a workspace that holds what its blocks displayed. */
export const RESULTS_FOLDER = '_damogran-results';

export function isDisplayed(output: RunOutput): boolean {
  return output.linesAfter !== undefined;
}

/** A task's text and outputs in the order that they were made. `log` may be the whole log, or its end. */
export function inOrder(log: string, outputs: RunOutput[]): (string | RunOutput)[] {
  if (!outputs.some(isDisplayed)) return log ? [log, ...outputs] : outputs;
  const lines = log.split(/(?<=\n)/);
  const ended = log.endsWith('\n') ? lines.length : lines.length - 1;
  const parts: (string | RunOutput)[] = [];
  let from = 0;
  for (const output of outputs) {
    const to = output.linesAfter === undefined ? lines.length : Math.max(from, ended - output.linesAfter);
    parts.push(lines.slice(from, to).join(''), output);
    from = to;
  }
  return [...parts, lines.slice(from).join('')].filter(Boolean);
}

/** What `$output:` lists. After a failure, that is only what the code had displayed by then. */
export function listedOutputs({ status, tasks }: Pick<RunResult, 'status' | 'tasks'>): RunOutput[] {
  return tasks
    .flatMap((task) => task.outputs)
    .filter((output) => status === 'success' || isDisplayed(output));
}
