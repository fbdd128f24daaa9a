import { hasSession } from '../models/task-support';
import { callTool, workspaceTools } from '../tools';
import { runCode } from './code';
import { localWorkspace, type TaskHandler } from './types';

export const jsTask: TaskHandler<'js'> = async (task, context) => {
  if (!hasSession(context)) return runCode(task, context);
  // A call that the script did not wait for must not outlast the task.
  const ended = new AbortController();
  const job = { ...context.job, signal: AbortSignal.any([context.job.signal, ended.signal]) };
  const calls = new Set<Promise<unknown>>();
  try {
    return await runCode(task, context, {
      names: Object.keys(workspaceTools),
      call(name, input) {
        const call = callTool(name, input, { ...localWorkspace(context), job });
        calls.add(call);
        return call.finally(() => calls.delete(call));
      },
    });
  } finally {
    ended.abort();
    await Promise.allSettled(calls);
  }
};
