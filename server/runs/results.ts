import { text as readText } from 'node:stream/consumers';
import { limits } from '@/lib/limits';
import type { RunOutput, RunResult, TaskResult } from '@/lib/runs/types';
import type { Blobs } from '@/server/documents/blobs';
import type { Basis } from './out-of-date';

export interface FullResult extends RunResult {
  /** The manifest's line, when the manifest was at fault. */
  errorLine?: number;
  basis?: Basis;
}

/** `log` is only the end when `logBlob` names the whole. */
interface StoredLog {
  log: string;
  logBlob?: string;
}

/** A result that is small enough to sit in its run's row. */
export interface StoredResult extends FullResult, StoredLog {
  tasks: (TaskResult & StoredLog)[];
}

async function shorten<T extends StoredLog>(blobs: Blobs, part: T): Promise<T> {
  if (part.log.length <= limits.logPreviewBytes) return part;
  const end = part.log.slice(-limits.logPreviewBytes);
  const { hash } = await blobs.put([Buffer.from(part.log)]);
  return { ...part, log: end.slice(end.slice(0, 1024).indexOf('\n') + 1), logBlob: hash };
}

export async function packResult(blobs: Blobs, result: FullResult): Promise<StoredResult> {
  return shorten(blobs, {
    ...result,
    tasks: await Promise.all(result.tasks.map((task) => shorten(blobs, task))),
  });
}

export async function wholeLog(blobs: Blobs, { log, logBlob }: StoredLog): Promise<string> {
  return logBlob ? readText(blobs.read(logBlob)) : log;
}

/** The columns by which a run counts against its app's history, and keeps its blobs from being swept. */
export function footprintOf(manifest: string, whole: FullResult, stored: StoredResult) {
  const logs = [stored, ...stored.tasks].flatMap(({ logBlob }) => (logBlob ? [[logBlob, 0]] : []));
  const outputs = outputsOf(stored).flatMap(({ blob }) => (blob ? [[blob.hash, blob.size]] : []));
  return {
    bytes: [whole, ...whole.tasks].reduce((sum, { log }) => sum + log.length, manifest.length),
    blobs: JSON.stringify(Object.fromEntries([...logs, ...outputs])),
  };
}

/** Every output that a run has a copy of. */
export function outputsOf(result: RunResult | null): RunOutput[] {
  return [...(result?.tasks.flatMap((task) => task.outputs) ?? []), ...(result?.fixedOutputs ?? [])];
}
