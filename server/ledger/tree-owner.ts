import { readdir } from 'node:fs/promises';
import { Refusal } from '@/lib/errors';
import { claimsTree, ownershipProblems } from '@/lib/ledger/ownership';
import type { Work } from '@/lib/ledger/work';
import { runStore, whileLocked } from './folder-store';
import { claimRoot, folderIn, type Root } from './root';

/** What is no readable record can hold no claim, and must not block every later run. */
async function recordsIn(root: Root, folder: string): Promise<Work[]> {
  const records: Work[] = [];
  for (const id of await readdir(folder)) {
    try {
      records.push(await runStore(root, id).read());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return records;
}

/** Calls `store`, unless the revision would have two runs edit the tree. Runs that claim it take turns here. */
export async function storeAsOwner(
  root: Root,
  before: Work | null,
  after: Work,
  store: (work: Work) => Promise<void>,
): Promise<void> {
  if (!claimsTree(before, after)) return store(after);
  const folder = folderIn(root.project, `${root.out}/runs`);
  await claimRoot(root);
  await whileLocked(folder, async () => {
    const problems = ownershipProblems(after, await recordsIn(root, folder));
    if (problems.length > 0) throw new Refusal('conflict', problems.join('\n'));
    await store(after);
  });
}
