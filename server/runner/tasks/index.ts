import { Refusal } from '@/lib/errors';
import type { TaskType } from '@/lib/manifest/schema';
import { runCode } from './code';
import { execTask } from './exec';
import { jsTask } from './js';
import { rTask } from './r';
import { stateStatusTask } from './state-status';
import { texTask } from './tex';
import type { TaskHandler } from './types';

const handlers: { [Type in TaskType]?: TaskHandler<Type> } = {
  exec: execTask,
  python: runCode,
  js: jsTask,
  r: rTask,
  'tex-task': texTask,
  'state-status': stateStatusTask,
};

export function handlerFor<Type extends TaskType>(type: Type): TaskHandler<Type> {
  const handler = handlers[type];
  if (!handler) throw new Refusal('bad_input', `This version cannot run tasks of type ${type}.`);
  return handler;
}
