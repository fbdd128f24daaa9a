import * as Y from 'yjs';
import { treeOf } from '@/lib/live/layout';
import { movesOf, originOf } from '@/lib/live/moves';
import { composeId, readNode } from '@/lib/live/tree';

/** Equal for two copies of one block. Copies of prose that differ both stay, as each may hold somebody's words. */
function identityOf(doc: Y.Doc, child: unknown): string | undefined {
  if (!(child instanceof Y.XmlElement)) return undefined;
  const origin = originOf(doc, child);
  return composeId(child) ?? (origin && `${origin} ${JSON.stringify(readNode(child))}`);
}

function removeDoubles(doc: Y.Doc): void {
  const tree = treeOf(doc);
  const seen = new Set<string>();
  const doubles = tree.toArray().flatMap((child, index) => {
    const identity = identityOf(doc, child);
    if (identity === undefined) return [];
    if (seen.has(identity)) return [index];
    seen.add(identity);
    return [];
  });
  if (doubles.length === 0) return;
  doc.transact(() => {
    for (const index of doubles.reverse()) tree.delete(index);
  });
}

/** Moving is deleting and inserting, so a block that two people move at once arrives twice. This keeps the first. */
export function keepFreeOfDoubles(doc: Y.Doc): void {
  const tree = treeOf(doc);
  let suspected = false;
  tree.observeDeep((events) => {
    suspected ||= events.some(({ target }) => target === tree || composeId(target) !== undefined);
  });
  movesOf(doc).observe(() => {
    suspected = true;
  });
  // Any sooner, and the double's words would count as typed into a block that was gone, and be put back.
  doc.on('afterAllTransactions', () => {
    if (!suspected) return;
    suspected = false;
    removeDoubles(doc);
  });
}
