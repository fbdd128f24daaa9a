import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { resultOf } from '@/lib/ledger/result';
import type { Work } from '@/lib/ledger/work';
import { runStore } from '@/server/ledger/folder-store';
import { findRoot, folderIn } from '@/server/ledger/root';
import { sha256Of, sha256OfStream } from '@/server/runner/evidence/snapshot';
import { codeOf } from '@/server/sandbox/folders';
import type { Records } from '@/server/verify/types';
import { replaceFile } from './run-files';

function readIfThere(file: string): Promise<string | null> {
  return readFile(file, 'utf8').catch((error: unknown) =>
    codeOf(error) === 'ENOENT' ? null : Promise.reject(error),
  );
}

/** The records of one page in a folder's ledger, where `damogran ledger` can show them. `page` is its path there. */
export function folderRecords(project: string, page: string) {
  const root = findRoot({ project });
  const inLedger = (folder: string): string => folderIn(root.project, `${root.out}/${folder}`);
  const latestFile = join(inLedger('pages'), sha256Of(page));

  function recordsOf(runId: string): Records & { folder: string } {
    const store = runStore(root, runId);
    const [folder, captured] = [inLedger(`runs/${runId}`), inLedger(`runs/${runId}/captured`)];
    return {
      ...{ runId, folder },
      async save(work) {
        if (work.revision > 0) await store.replace(work);
        else await store.create(work).then(() => replaceFile(latestFile, runId));
        if (work.status === 'complete') await store.offerResult(resultOf(work));
      },
      put: (name, text) => replaceFile(join(folder, name), text),
      get: (name) => readIfThere(join(folder, name)),
      keeper: {
        async put(content) {
          const draft = join(captured, randomUUID());
          await replaceFile(draft, content);
          const hash = await sha256OfStream(createReadStream(draft));
          await rename(draft, join(captured, hash));
          return { hash, size: (await stat(join(captured, hash))).size };
        },
        read: async (hash) => createReadStream(join(captured, hash)),
      },
      dropCaptured: () => rm(captured, { recursive: true, force: true }),
    };
  }

  return {
    create: () => recordsOf(randomUUID()),
    async latest(): Promise<{ records: ReturnType<typeof recordsOf>; work: Work } | null> {
      const runId = await readIfThere(latestFile);
      return runId ? { records: recordsOf(runId), work: await runStore(root, runId).read() } : null;
    },
  };
}
