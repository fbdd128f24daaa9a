import type { TaskType } from '@/lib/manifest/schema';
import { agentTask } from './agent';
import { execTask } from './exec';
import { jsTask } from './js';
import { llmTask } from './llm';
import { pythonTask } from './python';
import { rTask } from './r';
import { spawnTask } from './spawn';
import { stateStatusTask } from './state-status';
import { texTask } from './tex';
import type { TaskHandler } from './types';

const handlers: { [Type in TaskType]: TaskHandler<Type> } = {
  exec: execTask,
  python: pythonTask,
  js: jsTask,
  r: rTask,
  'tex-task': texTask,
  'state-status': stateStatusTask,
  llm: llmTask,
  agent: agentTask,
  spawn: spawnTask,
};

export function handlerFor<Type extends TaskType>(type: Type): TaskHandler<Type> {
  return handlers[type];
}
