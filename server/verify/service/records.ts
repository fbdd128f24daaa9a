import { text as readAll } from 'node:stream/consumers';
import { LRUCache } from 'lru-cache';
import type { Binding, Entry, Work } from '@/lib/ledger/work';
import { limits } from '@/lib/limits';
import type { DocumentDeps } from '@/server/documents/deps';
import type { Records } from '../types';

export interface Row {
  id: string;
  documentId: string;
  userId: string;
  blobs: string;
}

const BINDINGS = ['project', 'candidate'] as const;

/** By the hash of their blob. */
const lists = new LRUCache<string, Entry[]>({
  maxSize: 200_000,
  sizeCalculation: (files) => files.length + 1,
});

const withFiles = (binding: Binding, files: Entry[]): Binding => ({
  ...binding,
  snapshot: { ...binding.snapshot, files },
});

export async function workOf({ blobs }: DocumentDeps, row: Row & { work: string }): Promise<Work> {
  const [work, named]: [Work, Record<string, string>] = [JSON.parse(row.work), JSON.parse(row.blobs)];
  for (const key of BINDINGS) {
    const hash = named[key] ?? '';
    const files: Entry[] = lists.get(hash) ?? JSON.parse(await readAll(blobs.read(hash)));
    lists.set(hash, files);
    work[key] = withFiles(work[key], files);
  }
  return work;
}

/** A record is a row. Its lists of files are long and seldom change, so they are blobs, as its reports are. */
export function storedRecords({ db, blobs }: DocumentDeps, row: Row, saved: () => void = () => {}): Records {
  const { id, documentId, userId } = row;
  const named = new Map<string, string>(Object.entries(JSON.parse(row.blobs)));
  const digests = new Map<string, string>();
  const names = (): string => JSON.stringify(Object.fromEntries(named));

  async function put(name: string, text: string): Promise<void> {
    named.set(name, (await blobs.put([Buffer.from(text)])).hash);
  }

  async function dropOldest(): Promise<void> {
    const [past] = await db.verifiedRun.findMany({
      ...{ where: { documentId }, orderBy: { seq: 'desc' }, select: { seq: true } },
      ...{ skip: limits.verifiedRuns, take: 1 },
    });
    if (past) await db.verifiedRun.deleteMany({ where: { documentId, seq: { lte: past.seq } } });
  }

  return {
    runId: id,
    put,
    async get(name) {
      const hash = named.get(name);
      return hash ? readAll(blobs.read(hash)) : null;
    },
    async save(work) {
      const bare = { ...work };
      for (const key of BINDINGS) {
        const { digest, files } = work[key].snapshot;
        if (digests.get(key) !== digest) await put(key, JSON.stringify(files));
        digests.set(key, digest);
        bare[key] = withFiles(work[key], []);
      }
      const data = { work: JSON.stringify(bare), blobs: names() };
      if (work.revision > 0) await db.verifiedRun.updateMany({ where: { id }, data });
      else await db.verifiedRun.createMany({ data: { id, documentId, userId, ...data } }).then(dropOldest);
      saved();
    },
    keeper: {
      async put(content) {
        const blob = await blobs.put(content);
        named.set(`captured/${blob.hash}`, blob.hash);
        return blob;
      },
      read: async (hash) => blobs.read(hash),
    },
    async dropCaptured() {
      const captured = [...named.keys()].filter((name) => name.startsWith('captured/'));
      for (const name of captured) named.delete(name);
      if (captured.length > 0) await db.verifiedRun.updateMany({ where: { id }, data: { blobs: names() } });
    },
  };
}
