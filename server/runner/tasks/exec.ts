import type { TaskHandler } from './types';

export const execTask: TaskHandler<'exec'> = (task, { backend, job }) => backend.exec(task.command, job);
