import { workspacePath } from '@/lib/manifest/uri';
import type { Capture } from '@/server/runner/evidence/capture';
import type { Item } from '@/server/runner/evidence/files';
import { type Journal, record } from './journal';
import type { Step } from './plan';

/** Stored, so that it outlives a crash. One phase at a time has paths to put back. */
interface Saved {
  phase: string;
  capture: Capture;
  /** How the block left its paths. Without it, nothing is known to be the block's doing. */
  left?: Item[];
}

const SAVED = 'captured/paths.json';
const NAMED = 20;

export const ownedBy = ({ manifest }: Step): string[] =>
  manifest.owns.map((path) => workspacePath(path) || '.');

async function savedFor({ records }: Journal, step: Step): Promise<Saved | null> {
  if (step.manifest.owns.length === 0) return null;
  const saved: Saved | null = JSON.parse((await records.get(SAVED)) ?? 'null');
  return saved?.phase === step.id ? saved : null;
}

/** Gives the commit of the innermost git tree around the paths. */
export async function captureOwned({ page, records }: Journal, step: Step): Promise<string | undefined> {
  const { name } = step.manifest.workspace;
  const capture = await page.workspaces.capturePaths(page.scope, name, ownedBy(step), records.keeper);
  await records.put(SAVED, JSON.stringify({ phase: step.id, capture } satisfies Saved));
  return capture.trees.at(-1)?.pre_phase_sha ?? undefined;
}

export async function noteLeft(journal: Journal, step: Step): Promise<void> {
  const { page, records } = journal;
  const saved = await savedFor(journal, step);
  if (!saved) return;
  const left = await page.workspaces.readOwned(page.scope, step.manifest.workspace.name, saved.capture.owns);
  await records.put(SAVED, JSON.stringify({ ...saved, left }));
}

function firstOf(notes: string[]): string[] {
  return notes.length > NAMED ? [...notes.slice(0, NAMED), `So were ${notes.length - NAMED} more.`] : notes;
}

/** Puts back what the block owns, if that was captured, and records what came of it. */
export async function recover(journal: Journal, step: Step): Promise<void> {
  const { page, records, candidate } = journal;
  const saved = await savedFor(journal, step);
  if (!saved) return;
  const { capture, left = capture.items } = saved;
  const { name } = step.manifest.workspace;
  const recovery = await page.workspaces.restorePaths(page.scope, name, capture, left, records.keeper);
  const notes = [
    ...firstOf(
      recovery.conflicts.map(({ path, reason }) => `Conflict: "${path}" was left as it is. ${reason}`),
    ),
    ...firstOf(recovery.restored.map((path) => `"${path}" was put back.`)),
  ];
  await candidate.lookAround(step);
  await record(journal, { phases: { [step.id]: { details: { notes, recovery } } } });
  await records.dropCaptured();
}
