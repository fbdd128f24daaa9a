import type { OpenDocument } from '@/lib/documents/types';
import type { Person } from '@/server/access/actor';
import { sha256 } from '@/server/access/keys';
import type { LiveBlock } from '@/server/collab/types';
import { NeedsConfirmation, requireConfirmation } from '@/server/runs/confirmation';
import type { RunDeps } from '@/server/runs/deps';
import { runsWithPage } from '@/server/runs/page-runs';

export async function scheduledBlocks({ collab }: RunDeps, document: OpenDocument): Promise<LiveBlock[]> {
  const blocks = await collab.blocks(document.id);
  return document.kind === 'page' ? blocks.filter(runsWithPage) : blocks;
}

/** What a block reaches depends on its folder too. */
export function approvalOf({ baseDir }: OpenDocument, { source }: LiveBlock): string {
  return sha256(JSON.stringify([baseDir, source]));
}

/**
 * The `confirm` for a run that nobody watches. Setting a schedule vouches for the blocks as they were then;
 * for any other that needs a confirmation, this throws.
 */
export async function standingConfirmation(
  deps: RunDeps,
  person: Person,
  document: OpenDocument,
  approved: string[],
): Promise<string | undefined> {
  const blocks = await scheduledBlocks(deps, document);
  const changed = blocks.filter((block) => !approved.includes(approvalOf(document, block)));
  await requireConfirmation(deps, person, document, changed, undefined);
  try {
    await requireConfirmation(deps, person, document, blocks, undefined);
  } catch (error) {
    if (!(error instanceof NeedsConfirmation)) throw error;
    return error.confirmation.token;
  }
}
