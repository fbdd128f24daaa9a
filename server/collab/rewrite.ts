import * as Y from 'yjs';
import type { DocumentKind } from '@/lib/documents/types';
import { Copy, type Snapshot } from './copy';

export interface Rewrite {
  kind: DocumentKind;
  /** Null builds the state from the text alone. */
  stored: Snapshot | null;
  text: string;
}

export interface Rewritten {
  snapshot: Snapshot;
  /** The edits that lead from the stored state to the snapshot's. */
  update: Uint8Array;
}

/** Makes a fork of the stored state say `text`. */
export function rewrite({ kind, stored, text }: Rewrite): Rewritten {
  const fork = new Copy(new Y.Doc(), kind);
  if (stored) fork.restore(stored);
  const forked = Y.encodeStateVector(fork.doc);
  if (stored) fork.content.apply(text);
  else fork.build(text);
  return { snapshot: fork.snapshot(), update: Y.encodeStateAsUpdate(fork.doc, forked) };
}
