import type { StateType, TaskOf } from '@/lib/manifest/schema';
import { stateTypes } from '@/lib/manifest/task-schema';
import { readState, stateFolder } from '../state';
import { entriesIn } from '../workspaces/entries';
import { localWorkspace, type TaskHandler } from './types';

type Mode = TaskOf<'state-status'>['mode'];

/** Null when state is off for the type. */
async function describe(folder: string, key: string, type: StateType, mode: Mode): Promise<string | null> {
  if (mode !== 'info') {
    const state = await readState(folder, key, type);
    return state ? (state[mode] ?? '').trimEnd() : null;
  }
  const lines = (await entriesIn(folder, stateFolder(key, type)))?.map(
    ({ name, size, modifiedAt }) => `  ${name}, ${size} bytes, ${new Date(modifiedAt).toISOString()}`,
  );
  return lines ? lines.join('\n') : null;
}

export const stateStatusTask: TaskHandler<'state-status'> = async (task, context) => {
  const { folder } = localWorkspace(context);
  const { stateKey } = context.request;
  const sections: string[] = [];
  for (const type of task.for ? [task.for] : stateTypes) {
    const text = stateKey ? await describe(folder, stateKey, type, task.mode) : null;
    if (text !== null) sections.push(`${type}:\n${text || '  (empty)'}\n`);
  }
  context.print(sections.join('') || `This document has no ${task.for ? `${task.for} ` : ''}state.\n`);
  return { status: 'success' };
};
