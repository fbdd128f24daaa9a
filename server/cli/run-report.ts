import { join } from 'node:path';
import type { RunResult } from '@/lib/runs/types';
import type { RunObserver } from '@/server/runner/types';

/** What a person sees of a run: the tasks' output on standard output, and all else on standard error. */
export interface Report extends RunObserver {
  say(line: string): void;
  /** `folder` is the workspace's, when it is still there. */
  finished(result: RunResult, folder: string | null): void;
}

export function createReport(isQuiet: boolean): Report {
  let stream: NodeJS.WriteStream = process.stderr;
  let isMidLine = false;

  function say(line: string): void {
    if (!isQuiet) process.stderr.write(`${isMidLine ? '\n' : ''}${line}\n`);
    isMidLine = false;
  }

  return {
    say,
    started() {},
    step(description, task) {
      stream = task ? process.stdout : process.stderr;
      if (!task) say(description);
    },
    output(bytes) {
      if (!isQuiet) stream.write(bytes);
      isMidLine = bytes.at(-1) !== 0x0a;
    },
    finished({ status, error, tasks }, folder) {
      for (const { path } of tasks.flatMap((task) => task.outputs)) {
        say(`Output: ${folder ? join(folder, path) : `${path}, removed with its ephemeral workspace`}`);
      }
      if (status === 'success') return;
      const line = tasks.at(-1)?.errorLine;
      say(`Error${line ? ` at line ${line} of the script` : ''}: ${error}`);
    },
  };
}
