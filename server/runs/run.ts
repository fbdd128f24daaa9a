import { limits } from '@/lib/limits';
import type { ParamValues } from '@/lib/params/types';
import type { RunOutput, RunStatus, RunView } from '@/lib/runs/types';
import type { Prisma } from '@/server/db/generated/client';
import type { Log } from '@/server/runner/log';
import type { StoredResult } from './results';

/** What is known of a run while it is queued or running. It lives in memory only. */
export interface Progress {
  step?: string;
  task?: { index: number; type: string };
  log: Log;
  /** Each with the size that the log had. */
  displayed: { output: RunOutput; mark: number }[];
}

export interface Run {
  seq: number;
  id: string;
  projectId: string;
  documentId: string | null;
  blockId: string | null;
  baseDir: string;
  scope: string;
  workspace: string;
  manifest: string;
  params: ParamValues;
  user: { id: string; name: string };
  status: RunStatus;
  startedAt: Date;
  finishedAt: Date | null;
  progress?: Progress;
  result: StoredResult | null;
}

export const withUser = { user: { select: { id: true, name: true } } } as const;

export function fromRow(row: Prisma.RunGetPayload<{ include: typeof withUser }>): Run {
  return {
    ...row,
    params: JSON.parse(row.params),
    status: row.status as RunStatus,
    result: row.result ? JSON.parse(row.result) : null,
  };
}

function displayedSoFar({ log, displayed }: Progress): RunOutput[] {
  const lines = log.linesAfter(displayed.map(({ mark }) => mark));
  return displayed.map(({ output }, index) => ({ ...output, linesAfter: lines[index] }));
}

export function viewOf({
  id,
  status,
  user,
  startedAt,
  finishedAt,
  workspace,
  params,
  progress,
  result,
}: Run): RunView {
  return {
    id,
    status,
    startedBy: user,
    startedAt: startedAt.getTime(),
    finishedAt: finishedAt?.getTime(),
    workspace,
    params,
    step: progress?.step,
    tail: progress?.log.last(limits.logPreviewBytes) ?? '',
    displayed: progress && displayedSoFar(progress),
    error: result?.error,
    notice: result?.notice,
    errorLine: result?.errorLine,
    log: result?.log ?? '',
    fixedOutputs: result?.fixedOutputs,
    tasks: result?.tasks.map(({ logBlob, ...task }) => ({ ...task, logCut: logBlob !== undefined })) ?? [],
  };
}
