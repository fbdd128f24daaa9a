/** Where a folder's records are kept. It knows no rule but that a revision is replaced only once. */
import { createReadStream } from 'node:fs';
import { lstat, mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { Refusal } from '@/lib/errors';
import { parse, runId } from '@/lib/ledger/fields';
import { expectRevision } from '@/lib/ledger/rules';
import { type Reports, type Work, workSchema } from '@/lib/ledger/work';
import { limits } from '@/lib/limits';
import { sha256OfStream } from '@/server/runner/evidence/snapshot';
import { readJson, writeJson } from './json-file';
import { claimRoot, folderIn, type Root } from './root';

/** A lock that its holder has not touched for this long was left by a crash. */
const STALE_LOCK_MS = 20_000;

async function isPlainFile(path: string): Promise<boolean> {
  const stats = await lstat(path).catch(() => null);
  return Boolean(stats?.isFile()) && (await realpath(path)) === path;
}

export async function whileLocked(path: string, write: () => Promise<void>): Promise<void> {
  const retries = { retries: 600, factor: 1, minTimeout: 50 };
  const release = await lock(path, { realpath: false, stale: STALE_LOCK_MS, retries });
  await write().finally(release);
}

export function runStore(root: Root, id: string) {
  const folder = folderIn(root.project, `${root.out}/runs/${parse(runId, id, 'The run id')}`);
  const file = join(folder, 'work.json');

  async function read(): Promise<Work> {
    if (!(await isPlainFile(file))) {
      throw new Refusal(
        'not_found',
        `There is no run "${id}" in ${root.out}. Was it started with another --out?`,
      );
    }
    const work = parse(workSchema, await readJson(file, limits.ledgerRecordBytes), file);
    if (work.run_id !== id) throw new Refusal('conflict', `${file} is the record of "${work.run_id}".`);
    return work;
  }

  return {
    read,
    async create(work: Work): Promise<void> {
      await claimRoot(root);
      await mkdir(folder, { recursive: true });
      await whileLocked(file, async () => {
        if (await lstat(file).catch(() => null))
          throw new Refusal('conflict', `The run "${id}" exists already.`);
        await writeJson(file, work);
      });
    },
    /** Writes `work` if the revision before it is still the stored one. */
    replace(work: Work): Promise<void> {
      return whileLocked(file, async () => {
        expectRevision(await read(), work.revision - 1);
        await writeJson(file, work);
      });
    },
    /** Leaves alone a result that the coordinator wrote. */
    async offerResult(result: unknown): Promise<void> {
      const path = join(folder, 'result.json');
      if (!(await lstat(path).catch(() => null))) await writeJson(path, result);
    },
    async hashReports(paths: string[]): Promise<Reports> {
      const reports = new Map<string, string>();
      for (const path of paths) {
        const report = join(folder, path);
        if (await isPlainFile(report)) reports.set(path, await sha256OfStream(createReadStream(report)));
      }
      return reports;
    },
  };
}
