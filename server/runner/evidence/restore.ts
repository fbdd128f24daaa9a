import { messageOf } from '@/lib/errors';
import { same } from '@/lib/ledger/json';
import { byPath, childOf, parentsOf } from '@/lib/ledger/paths';
import { type Capture, type Contents, readOwned } from './capture';
import { type Files, type Item, kindFinder } from './files';

export interface Recovery {
  restored: string[];
  /** Left as they are, for a person to settle. */
  conflicts: { path: string; reason: string }[];
}

interface Step {
  path: string;
  was?: Item;
  is?: Item;
}

function indexed(items: Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.path, item]));
}

/** Undoes a path only while it is exactly as the phase left it. A parent comes before its children. */
function plan(before: Item[], left: Item[], now: Item[]): { steps: Step[]; foreign: string[] } {
  const [was, wasLeft, is] = [indexed(before), indexed(left), indexed(now)];
  const differing = [...new Set([...was.keys(), ...is.keys()])]
    .map((path) => ({ path, was: was.get(path), is: is.get(path) }))
    .filter((step) => !same(step.was, step.is))
    .sort(byPath);
  const isPhases = (step: Step) => same(step.is, wasLeft.get(step.path));
  const foreign = differing.filter((step) => !isPhases(step)).map(({ path }) => path);
  return { steps: differing.filter(isPhases), foreign };
}

async function clear(files: Files, { path, was, is }: Step): Promise<void> {
  if (was?.kind === 'other') throw new Error('It was a special file, which cannot be made again.');
  if (!is || is.kind === was?.kind) return;
  if (is.kind === 'folder' && (await files.list(path)).length > 0) {
    throw new Error('It holds files that are not known to come from the phase.');
  }
  await files.remove(path);
}

function putBack(files: Files, contents: Contents, item: Item): Promise<void> {
  if (item.kind === 'symlink') return files.writeLink(item.path, item.target);
  if (item.kind !== 'file') return files.makeFolder(item.path);
  // Opened on first read, so that a failure to open it has a listener.
  const content = { [Symbol.asyncIterator]: () => contents.read(item.sha256)[Symbol.asyncIterator]() };
  return files.write(item.path, content, item.mode);
}

/**
 * Puts back what the phase changed among its paths. `left` is `readOwned` from when the phase ended. Git's history
 * and index are never touched.
 */
export async function restorePaths(
  files: Files,
  contents: Contents,
  capture: Capture,
  left: Item[],
): Promise<Recovery> {
  const { steps, foreign } = plan(capture.items, left, await readOwned(files, capture));
  const conflicts = new Map(foreign.map((path) => [path, 'It was changed after the phase ended.']));
  const attempt = (path: string, work: () => Promise<void>) =>
    work().catch((error: unknown) => conflicts.set(path, messageOf(error)));

  for (const step of steps.toReversed()) await attempt(step.path, () => clear(files, step));
  // What stands in the way now is somebody else's, and a link would lead the write to a path that is not owned.
  const kindOf = kindFinder(files);
  for (const { path, was } of steps) {
    if (!was || conflicts.has(path)) continue;
    await attempt(path, async () => {
      for (const parent of parentsOf(path)) {
        if (((await kindOf(parent)) ?? 'folder') !== 'folder')
          throw new Error(`"${parent}" is no longer a folder.`);
      }
      await putBack(files, contents, was);
    });
  }

  for (const { folder, pre_phase_sha } of capture.trees) {
    const path = childOf(folder, '.git');
    await attempt(path, async () => {
      const head = await files.head(folder);
      if (head !== pre_phase_sha)
        throw new Error(`HEAD moved from ${pre_phase_sha} to ${head}, and stays there.`);
    });
  }
  return {
    restored: steps.map(({ path }) => path).filter((path) => !conflicts.has(path)),
    conflicts: [...conflicts].map(([path, reason]) => ({ path, reason })).sort(byPath),
  };
}
