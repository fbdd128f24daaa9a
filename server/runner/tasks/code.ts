import { limits } from '@/lib/limits';
import type { TaskOf } from '@/lib/manifest/schema';
import { workspacePath } from '@/lib/manifest/uri';
import { readText } from '@/server/sandbox/files';
import type { Script } from '@/server/sandbox/types';
import { runWithState } from '../scripts';
import { localWorkspace, type TaskContext, type TaskEnd } from './types';

/** Runs a task's `code`, or its `script` file. */
export async function runCode(
  task: TaskOf<'python' | 'js' | 'r'>,
  context: TaskContext,
  tools?: Script['tools'],
): Promise<TaskEnd> {
  const workspace = localWorkspace(context);
  const file = task.script && workspacePath(task.script);
  const text = file ? await readText(workspace.folder, file, limits.scriptBytes) : (task.code ?? '');
  const code = text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  // Without parameters, the name `params` is the code's own.
  const params = Object.keys(context.params).length > 0 ? context.params : undefined;
  return runWithState(workspace, context.request.stateKey, task.type, {
    ...context.job,
    code,
    file,
    params,
    tools,
    onResult: context.onResult,
    namespace: context.request.namespace?.name,
  });
}
