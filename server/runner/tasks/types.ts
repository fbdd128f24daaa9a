import { Refusal } from '@/lib/errors';
import type { TaskOf, TaskType } from '@/lib/manifest/schema';
import type { RunOutput, TaskResult } from '@/lib/runs/types';
import type { RichResult } from '@/server/sandbox/types';
import type { Context } from '../context';
import type { BackendJob, LocalWorkspace } from '../targets/types';

export interface TaskContext extends Context {
  /** The task's deadline, secrets, stop signal and log. */
  job: BackendJob;
  onResult(result: RichResult): Promise<void>;
}

export interface TaskEnd extends Pick<TaskResult, 'status' | 'error' | 'errorLine' | 'traceback'> {
  /** Files to show beside the declared outputs. */
  found?: string[];
  /** An agent's answer, which is no file. */
  pinned?: RunOutput;
}

export type TaskHandler<Type extends TaskType> = (
  task: TaskOf<Type>,
  context: TaskContext,
) => Promise<TaskEnd>;

export function localWorkspace({ backend }: Context): LocalWorkspace {
  if (!backend.local) throw new Refusal('bad_input', 'This task needs the WORK target.');
  return backend.local;
}
