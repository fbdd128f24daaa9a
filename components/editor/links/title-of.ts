import { nameOf, splitEnding } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';

export function titleOf({ title, path, kind }: Pick<DocumentEntry, 'title' | 'path' | 'kind'>): string {
  return title || (kind === 'page' ? splitEnding(nameOf(path))[0] : nameOf(path));
}
