import { limits } from '@/lib/limits';
import { isActive } from '@/lib/runs/types';
import type { Blobs } from '@/server/documents/blobs';
import type { PageRun } from './lookup';
import { wholeLog } from './results';
import type { Run } from './run';

const TAIL_LINES = 100;

async function reportRun(blobs: Blobs, { id: runId, status, workspace, params, progress, result }: Run) {
  if (!result) {
    const tail = progress?.log.last(limits.logPreviewBytes).replace(/\n$/, '');
    return {
      ...{ runId, running: true, status, workspace },
      currentTaskIndex: progress?.task?.index ?? null,
      currentTaskType: progress?.task?.type ?? null,
      tail: tail ? tail.split('\n').slice(-TAIL_LINES) : [],
    };
  }
  const tasks = result.tasks.map(async (task) => ({
    status: task.status,
    log: await wholeLog(blobs, task),
    error: task.error,
    outputs: task.outputs.map(({ path, uri, kind, mime, title }) => ({ path, uri, kind, mime, title })),
  }));
  return {
    ...{ runId, running: false, status, success: status === 'success', workspace, error: result.error },
    params: Object.keys(params).length > 0 ? params : undefined,
    notice: result.notice,
    log: (await wholeLog(blobs, result)) || undefined,
    tasks: await Promise.all(tasks),
  };
}

/** A run as programs are told of it. */
export async function report(blobs: Blobs, run: Run | PageRun) {
  if (!('runs' in run)) return reportRun(blobs, run);
  const running = isActive(run.status);
  // While the page runs, the list ends with the block that it has reached.
  const reached = running ? run.runs.slice(0, run.runs.findLastIndex(Boolean) + 1) : run.runs;
  const blocks = await Promise.all(
    reached.map((one) => (one ? reportRun(blobs, one) : { status: 'skipped' })),
  );
  return { runId: run.id, running, status: run.status, success: run.status === 'success', blocks };
}
