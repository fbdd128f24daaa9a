import * as Y from 'yjs';
import { frontMatterOf } from '@/lib/live/front-matter';
import { blocksOf, textOf, treeOf } from '@/lib/live/layout';

/** The transaction origin of an edit that this person can undo. */
export const LOCAL_EDIT = Symbol('local edit');

/** Undo removes a person's own characters first, so what a text or paragraph still holds is somebody else's. */
function holdsOthersText({ content }: Y.Item): boolean {
  if (!(content instanceof Y.ContentType)) return false;
  const { type } = content;
  const holdsText =
    type instanceof Y.XmlText || (type instanceof Y.XmlElement && type.nodeName === 'paragraph');
  return holdsText && type.length > 0;
}

/** One history for a person's prose and code. */
export function createUndoManager(doc: Y.Doc): Y.UndoManager {
  return new Y.UndoManager([treeOf(doc), blocksOf(doc), textOf(doc), frontMatterOf(doc)], {
    trackedOrigins: new Set([LOCAL_EDIT]),
    deleteFilter: (item) => !holdsOthersText(item),
    captureTransaction: (transaction) => transaction.meta.get('addToHistory') !== false,
  });
}
