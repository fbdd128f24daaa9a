'use client';

import type { DocumentEntry } from '@/lib/documents/types';
import { documentFile } from './document-file';
import { Output } from './output';
import type { ShownFile } from './shown-file';

interface Props extends Pick<ShownFile, 'picture'> {
  document: DocumentEntry;
  embedded?: boolean;
}

/** Any document, read-only. It has the view to itself unless it is `embedded` in a page. */
export function FileView({ document, embedded, picture }: Props) {
  const file = { ...documentFile(document, String(document.size)), picture };
  const output = <Output key={document.id} file={file} roomy={!embedded} bare={document.kind === 'page'} />;
  return embedded ? output : <div className="mx-auto w-full max-w-5xl p-3 sm:p-6">{output}</div>;
}
