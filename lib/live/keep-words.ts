/**
 * Moving or converting a block deletes its element, and Yjs deletes with it whatever others were typing there. An update
 * names every character that its author deleted, so one that dies without being named had not been seen. Exactly one
 * side puts it back: the server if it had the character when the deletion came, and otherwise the typist's tab.
 */
import * as Y from 'yjs';
import { arrivalsIn } from './find-copy';
import { lateAt, noteLateEdits, type Side } from './late-edits';
import { putBack } from './put-back';
import { holdsUnseen } from './remnant';
import { readRemoved, removedBy } from './removed';

/** The key of the `Caret` list in the `meta` of a transaction that puts words back. */
export const CARETS = 'carets';

/** Call it on `afterTransaction` for an update from the other side, which is not read for an ordinary keystroke. */
export function keepWords(
  transaction: Y.Transaction,
  side: Side,
  update: () => Uint8Array,
  origin?: unknown,
): void {
  const { doc, beforeState } = transaction;
  if (beforeState.size === 0) return;
  noteLateEdits(transaction, side, update);
  const items = removedBy(transaction);
  if (items.length === 0) return;

  const { ds } = Y.decodeUpdate(update());
  const cameLate = lateAt(doc, side === 'tab' ? 'server' : 'tab');
  const isUnseen = (id: Y.ID) =>
    (side === 'server' || id.client === doc.clientID) && (!Y.isDeleted(ds, id) || cameLate(id));
  const roots = items.map((item) => readRemoved(transaction, item, isUnseen));
  if (!roots.some(holdsUnseen)) return;
  doc.transact(({ meta }) => meta.set(CARETS, putBack(roots, arrivalsIn(transaction))), origin);
}
