import * as Y from 'yjs';

export type Side = 'server' | 'tab';

/**
 * Lengths of the edits that reached one side after their element was gone there, by `client:clock`. When it next
 * syncs, that side names them as deleted though nobody saw them there, so the other side must be told.
 */
function notesOf(doc: Y.Doc, side: Side): Y.Map<number> {
  return doc.getMap(`late-at-${side}`);
}

function isOrphan(struct: Y.Item | Y.GC): boolean {
  return struct instanceof Y.GC || (struct.parent as Y.AbstractType<unknown>)._item?.deleted === true;
}

function broughtOrphans({ doc, beforeState, afterState }: Y.Transaction): boolean {
  for (const [client, end] of afterState) {
    const start = beforeState.get(client) ?? 0;
    const structs = start < end ? doc.store.clients.get(client) : undefined;
    if (structs?.slice(Y.findIndexSS(structs, start)).some(isOrphan)) return true;
  }
  return false;
}

export function noteLateEdits(transaction: Y.Transaction, side: Side, update: () => Uint8Array): void {
  if (!broughtOrphans(transaction)) return;
  const { doc, beforeState, afterState } = transaction;
  const { structs, ds } = Y.decodeUpdate(update());
  for (const struct of structs) {
    if (!(struct instanceof Y.Item) || Y.isDeleted(ds, struct.id)) continue;
    const { client, clock } = struct.id;
    const [start, end] = [Math.max(clock, beforeState.get(client) ?? 0), clock + struct.length];
    const wasApplied = start < end && end <= (afterState.get(client) ?? 0);
    if (wasApplied && isOrphan(Y.getItem(doc.store, Y.createID(client, start))))
      notesOf(doc, side).set(`${client}:${start}`, end - start);
  }
}

/** Gives a test for the characters that came too late to `side`. */
export function lateAt(doc: Y.Doc, side: Side): (id: Y.ID) => boolean {
  const ranges = Y.createDeleteSet();
  for (const [key, len] of notesOf(doc, side)) {
    const [client = 0, clock = 0] = key.split(':').map(Number);
    if (!ranges.clients.get(client)?.push({ clock, len })) ranges.clients.set(client, [{ clock, len }]);
  }
  const sorted = Y.mergeDeleteSets([ranges]);
  return (id) => Y.isDeleted(sorted, id);
}
