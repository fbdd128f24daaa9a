import type * as Y from 'yjs';
import { toastError } from '@/components/ui/toast';
import { nameOf, splitEnding } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';
import { textOf } from '@/lib/live/layout';
import type { Ending } from './session';

/** The text of a session that ended. */
export interface SetAside {
  doc: Y.Doc;
  document: DocumentEntry;
  ending: Ending;
  /** Whether it holds edits that the server never stored. */
  unsaved: boolean;
}

export const loadPrinter = () => import('@/lib/live/markdown');

/** A download needs neither the server nor the right to write. */
export async function downloadCopy({
  doc,
  document: { kind, path },
}: Pick<SetAside, 'doc' | 'document'>): Promise<void> {
  try {
    const text = kind === 'page' ? (await loadPrinter()).markdownOfPage(doc) : textOf(doc).toString();
    const href = URL.createObjectURL(new Blob([text]));
    Object.assign(document.createElement('a'), {
      href,
      download: splitEnding(nameOf(path)).join('-copy'),
    }).click();
  } catch (error) {
    toastError(error);
  }
}
