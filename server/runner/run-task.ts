import { limits } from '@/lib/limits';
import type { Task } from '@/lib/manifest/schema';
import { environmentOf } from '@/lib/params/values';
import type { RunOutput, TaskResult, Traceback } from '@/lib/runs/types';
import { type Context, endingOf } from './context';
import type { Mask } from './mask';
import { collectOutputs } from './outputs';
import { createPrinter } from './printer';
import { createRichResults } from './rich-results';
import { handlerFor } from './tasks';
import type { TaskEnd } from './tasks/types';

function maskTraceback(traceback: Traceback, mask: Mask): Traceback {
  return JSON.parse(
    JSON.stringify(traceback, (_, value) => (typeof value === 'string' ? mask.text(value) : value)),
  );
}

export async function runTask(task: Task, index: number, context: Context): Promise<TaskResult> {
  const { mask, secrets, request } = context;
  const printer = createPrinter(mask, request.observer);
  const { print } = printer;
  const results = createRichResults(context, index, printer);
  const job = {
    env: environmentOf(context.params),
    secrets: Object.fromEntries(
      Object.entries(task.secrets).map(([variable, name]) => [variable, secrets.get(name) ?? '']),
    ),
    deadlineSeconds: task.deadlineSeconds ?? task.timeoutSeconds ?? limits.defaultDeadlineSeconds,
    signal: request.signal,
    onOutput: print,
  };
  const outputs: RunOutput[] = [];
  let end: TaskEnd;
  try {
    end = await handlerFor(task.type)(task, { ...context, print, job, onResult: results.add });
    // After a failure, a declared file may be left from an earlier run.
    if (end.status === 'success') {
      if (end.pinned) outputs.push(end.pinned);
      for await (const output of collectOutputs(task, end.found ?? [], context)) outputs.push(output);
    }
  } catch (error) {
    end = endingOf(error, request.signal);
  }
  const { status, error, errorLine, traceback } = end;
  return {
    type: task.type,
    status,
    log: printer.finish(),
    ...(error && { error: mask.text(error) }),
    ...(errorLine && { errorLine }),
    ...(traceback && { traceback: maskTraceback(traceback, mask) }),
    outputs: [...results.outputs(), ...outputs],
  };
}
