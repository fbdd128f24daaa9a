import type { OpenDocument } from '@/lib/documents/types';
import { limits } from '@/lib/limits';
import { cutResult } from '@/server/runner/models/window';
import { fromRow, withUser } from '@/server/runs/run';
import { PAGE_GUIDE } from '../tools';
import type { AgentDeps } from '../tools/context';

export const ASSISTANT_GUIDE = `You are the assistant in a panel beside the document that the person has open. Tools use that document and its selected block unless you name others. To change a block use compose_block_edit, then run it to check. Touch only the block that you were asked about.
A run of more than ${limits.toolRunSeconds} s ends your turn, and a COMPOSE_FINISHED message brings its result later.

${PAGE_GUIDE}`;

const SOURCE_TOKENS = 1500;
const LOG_TOKENS = 600;

async function lastRunOf({ db }: AgentDeps, documentId: string, blockId: string): Promise<string[]> {
  const where = { documentId, blockId, finishedAt: { not: null } };
  const row = await db.run.findFirst({ where, orderBy: { seq: 'desc' }, include: withUser });
  const result = row && !row.cleared ? fromRow(row).result : null;
  if (!result) return [];
  const task = result.tasks.at(-1);
  const line = task?.errorLine ? ` (line ${task.errorLine} of its script)` : '';
  const log = task?.log || result.log;
  return [
    `Its last run ended with ${result.status}${result.error ? `: ${cutResult(result.error, LOG_TOKENS)}${line}` : '.'}`,
    ...(log ? [`<log>\n${cutResult(log, LOG_TOKENS)}\n</log>`] : []),
  ];
}

/** What the person has before them as they write. */
export async function describeSituation(
  deps: AgentDeps,
  { id, path, app, kind }: OpenDocument,
  blockId: string | undefined,
): Promise<string> {
  const blocks = kind === 'file' ? [] : await deps.collab.blocks(id);
  const index = blocks.findIndex((block) => block.id === blockId);
  const selected = blocks[index];
  const lines = [
    `Open: "${path}"${app ? ` in the app "${app}"` : ''}, with ${blocks.length} compose blocks.`,
  ];
  if (selected) {
    lines.push(
      `Selected: block ${index + 1}, a ${selected.fence} block.`,
      `<manifest>\n${cutResult(selected.source, SOURCE_TOKENS)}</manifest>`,
      ...(await lastRunOf(deps, id, selected.id)),
    );
  }
  return `<situation>\n${lines.join('\n')}\n</situation>`;
}
