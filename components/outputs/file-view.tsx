'use client';

import type { DocumentEntry } from '@/lib/documents/types';
import { documentFile } from './document-file';
import { Output } from './output';

/** Any document, read-only. It has the view to itself unless it is `embedded` in a page. */
export function FileView({ document, embedded }: { document: DocumentEntry; embedded?: boolean }) {
  const output = (
    <Output key={document.id} file={documentFile(document, String(document.size))} roomy={!embedded} />
  );
  return embedded ? output : <div className="mx-auto w-full max-w-5xl p-3 sm:p-6">{output}</div>;
}
