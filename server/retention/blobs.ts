import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { limits } from '@/lib/limits';
import type { Database } from '@/server/db';
import { PAGE_ROWS, rowsOf } from '@/server/db/pages';
import type { Blobs } from '@/server/documents/blobs';

/** Every hash that a row names. A table that comes to name blobs must be added here. */
async function namedHashes(db: Database): Promise<Set<string>> {
  const named = new Set<string>();
  const page = { take: PAGE_ROWS, orderBy: { id: 'asc' }, select: { id: true, hash: true } } as const;
  const documents = rowsOf<{ id: string; hash: string }>((last) =>
    db.document.findMany({ ...page, where: { id: { gt: last?.id } } }),
  );
  for await (const { hash } of documents) named.add(hash);
  const revisions = rowsOf<{ id: number; hash: string }>((last) =>
    db.revision.findMany({ ...page, where: { id: { gt: last?.id } } }),
  );
  for await (const { hash } of revisions) named.add(hash);
  const runs = rowsOf<{ id: string; blobs: string }>((last) =>
    db.run.findMany({ ...page, where: { id: { gt: last?.id } }, select: { id: true, blobs: true } }),
  );
  for await (const { blobs } of runs) for (const hash of Object.keys(JSON.parse(blobs))) named.add(hash);
  const verified = rowsOf<{ id: string; blobs: string }>((last) =>
    db.verifiedRun.findMany({ ...page, where: { id: { gt: last?.id } }, select: { id: true, blobs: true } }),
  );
  for await (const { blobs } of verified)
    for (const hash of Object.values<string>(JSON.parse(blobs))) named.add(hash);
  return named;
}

/**
 * Removes the blobs that nothing has named for a grace period. It counts from when a sweep first found a blob
 * unnamed, since a backup may still be copying what a row named a moment ago.
 */
export async function sweepBlobs(db: Database, blobs: Blobs, dataDir: string, now: number): Promise<void> {
  const file = join(dataDir, 'unnamed-blobs.json');
  // Losing the list only lengthens the wait.
  const before: Record<string, number> = await readFile(file, 'utf8')
    .then(JSON.parse)
    .catch(() => ({}));
  const graceEnd = now - limits.blobGraceHours * 3_600_000;
  // A run's row names its blobs only once it ends.
  const { _min } = await db.run.aggregate({ where: { finishedAt: null }, _min: { startedAt: true } });
  const storedBefore = Math.min(graceEnd, _min.startedAt?.getTime() ?? now);
  const named = await namedHashes(db);
  const unnamed: Record<string, number> = {};
  for await (const hash of blobs.hashes()) {
    if (named.has(hash)) continue;
    const since = before[hash] ?? now;
    if (since > graceEnd || !(await blobs.remove(hash, storedBefore))) unnamed[hash] = since;
  }
  await writeFile(`${file}.new`, JSON.stringify(unnamed), { mode: 0o600 });
  await rename(`${file}.new`, file);
}
