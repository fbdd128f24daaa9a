import * as Y from 'yjs';
import { keepWords } from '@/lib/live/keep-words';

/** Runs `apply`, which applies `update`, and keeps the words that the update would delete unseen. */
export function keepingWords(
  doc: Y.Doc,
  update: () => Uint8Array,
  apply = () => Y.applyUpdate(doc, update()),
): void {
  function keep(transaction: Y.Transaction): void {
    if (!transaction.local) keepWords(transaction, 'server', update);
  }
  doc.on('afterTransaction', keep);
  try {
    apply();
  } finally {
    doc.off('afterTransaction', keep);
  }
}
