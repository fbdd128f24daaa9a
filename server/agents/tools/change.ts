import type { OpenDocument } from '@/lib/documents/types';
import { splitManaged } from '@/lib/manifest/managed';
import { describeManifestError, parseManifest } from '@/lib/manifest/parse';
import { listFences } from '@/lib/workpage/fences';
import { sha256 } from '@/server/access/keys';
import { readDocument } from '@/server/documents/read';
import { editDocument } from '@/server/documents/write';
import type { ToolContext } from './context';

export const versionOf = (text: string): string => sha256(text).slice(0, 16);

function manifestsIn(kind: string, text: string): string[] {
  if (kind === 'page') return listFences(text).map(({ source }) => source);
  return kind === 'compose' ? [splitManaged(text).source] : [];
}

/** What a writer is told of the text that it stored, so that it learns of a broken block before running it. */
export function stored({ path, kind }: Pick<OpenDocument, 'path' | 'kind'>, text: string) {
  const problems = manifestsIn(kind, text).flatMap((source, index) => {
    const parsed = parseManifest(source);
    return parsed.ok ? [] : `Block ${index + 1}: ${describeManifestError(parsed.error)}`;
  });
  return { path, version: versionOf(text), ...(problems.length > 0 && { problems }) };
}

/** While a block is selected, the page's other blocks change only with the person's leave. */
async function spareOtherBlocks(
  { deps, actor, open, approve }: ToolContext,
  { id, kind }: OpenDocument,
  change: (text: string) => string,
): Promise<void> {
  if (kind !== 'page' || open?.documentId !== id || !open.blockId) return;
  const text = (await readDocument(deps, actor, { id })).text ?? '';
  const selected = (await deps.collab.blocks(id)).findIndex((block) => block.id === open.blockId);
  const after = manifestsIn(kind, change(text));
  const changed = manifestsIn(kind, text).flatMap((source, index) => {
    if (index === selected) return [];
    const at = after.indexOf(source);
    if (at < 0) return index + 1;
    after.splice(at, 1);
    return [];
  });
  if (changed.length > 0) await approve(`change block ${changed.join(', ')}, which you have not selected`);
}

/** Stores a change as a revision of its own, which open editors show at once. */
export async function changeText(
  context: ToolContext,
  document: OpenDocument,
  change: (text: string) => string,
) {
  await spareOtherBlocks(context, document, change);
  let text = '';
  await editDocument(context.deps, context.actor, { id: document.id }, (old) => {
    // The write may have waited for others, and nothing is changed after Stop.
    context.signal.throwIfAborted();
    text = change(old);
    return text;
  });
  if (text.includes('$run')) context.deps.events.emit('markedAsRunning', document.id);
  return stored(document, text);
}
