import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { parse, relativePath } from '@/lib/ledger/fields';
import { childOf, outermost, parentsOf } from '@/lib/ledger/paths';

import { type Content, type Files, type Item, kindFinder, readItems, refuseLinkedPaths } from './files';

/** Keeps contents by their SHA-256, out of the phase's reach. */
export interface Contents {
  put(content: Content): Promise<{ hash: string }>;
  read(hash: string): Content;
}

/** How a phase's paths were before it ran. Plain JSON, to be stored before the phase starts. */
export interface Capture {
  owns: string[];
  items: Item[];
  /** The git trees that the paths lie in or hold. */
  trees: { folder: string; pre_phase_sha: string | null }[];
}

const KEPT_AT_ONCE = 16;

async function treesAround(files: Files, owns: string[], items: Item[]): Promise<Capture['trees']> {
  const kindOf = kindFinder(files);
  const held = items.filter(({ kind }) => kind === 'folder').map(({ path }) => path);
  const trees: Capture['trees'] = [];
  for (const folder of new Set(['.', ...owns.flatMap(parentsOf), ...held])) {
    if (await kindOf(childOf(folder, '.git')))
      trees.push({ folder, pre_phase_sha: await files.head(folder) });
  }
  return trees;
}

export async function capturePaths(
  files: Files,
  contents: Contents,
  paths: readonly string[],
): Promise<Capture> {
  const owns = outermost(parse(z.array(relativePath), paths, '"owns"'));
  const history = owns.find((path) => path.split('/').includes('.git'));
  if (history) throw new Refusal('bad_input', `"${history}" is git's own, and no phase can own it.`);
  await refuseLinkedPaths(files, owns);
  const items = await readOwned(files, { owns });
  const toKeep = items.filter((item) => item.kind === 'file');
  for (let start = 0; start < toKeep.length; start += KEPT_AT_ONCE) {
    const keeping = toKeep.slice(start, start + KEPT_AT_ONCE).map(async (item) => {
      // The hash of what was kept, in case the file changed since it was listed.
      item.sha256 = (await files.read(item.path, (content) => contents.put(content))).hash;
    });
    await Promise.all(keeping);
  }
  return { owns, items, trees: await treesAround(files, owns, items) };
}

/** Call this as the phase ends, and before anything else runs: it is what tells the phase's edits from later ones. */
export function readOwned(files: Files, { owns }: Pick<Capture, 'owns'>): Promise<Item[]> {
  return readItems(files, { paths: owns, excluded: [] });
}
