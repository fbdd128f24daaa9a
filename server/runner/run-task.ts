import { limits } from '@/lib/limits';
import type { Task } from '@/lib/manifest/schema';
import { environmentOf } from '@/lib/params/values';
import type { RunOutput, TaskResult } from '@/lib/runs/types';
import { type Context, endingOf } from './context';
import { collectOutputs } from './outputs';
import { createPrinter } from './printer';
import { handlerFor } from './tasks';
import type { TaskEnd } from './tasks/types';

export async function runTask(task: Task, context: Context): Promise<TaskResult> {
  const { mask, secrets, request } = context;
  const { print, finish } = createPrinter(mask, request.observer);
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
    end = await handlerFor(task.type)(task, { ...context, print, job });
    // After a failure, a declared file may be left from an earlier run.
    if (end.status === 'success') {
      if (end.pinned) outputs.push(end.pinned);
      for await (const output of collectOutputs(task, end.found ?? [], context)) outputs.push(output);
    }
  } catch (error) {
    end = endingOf(error, request.signal);
  }
  const { status, error, errorLine } = end;
  return {
    type: task.type,
    status,
    log: finish(),
    ...(error && { error: mask.text(error) }),
    ...(errorLine && { errorLine }),
    outputs,
  };
}
