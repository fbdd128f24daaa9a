import { parentPort } from 'node:worker_threads';
import { Refusal } from '@/lib/errors';
import type { ExportFormat } from './export-file';
import type { ExportedPage } from './exported';
import { type ImportJob, importFile } from './import-file';

const jobs = {
  /** `neighbours` has the URI of each file near the notebook, by its path from there. */
  import: (job: ImportJob & { neighbours: Map<string, string> }) =>
    importFile(job, (path) => job.neighbours.get(path)),
  export: async (job: { page: ExportedPage; format: ExportFormat }) =>
    (await import('./export-file')).exportFile(job.page, job.format),
};

export type Jobs = typeof jobs;

parentPort?.on('message', async ({ kind, job }: { kind: keyof Jobs; job: never }) => {
  try {
    parentPort?.postMessage({ result: await jobs[kind](job) });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    parentPort?.postMessage({ refused: { code: error.code, message: error.message } });
  }
});
