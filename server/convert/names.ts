import { PAGE_ENDING } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';

const IMPORTED = /(\.workpage)?\.(ipynb|md|markdown|rmd|qmd)$/i;

export const isNotebook = (name: string): boolean => /\.ipynb$/i.test(name);

export const pagePathFor = (path: string): string => path.replace(IMPORTED, PAGE_ENDING);

/** Refuses, before it is read, a file that cannot become a page. */
export function checkImportable(name: string, size: number): void {
  if (!IMPORTED.test(name))
    throw new Refusal('bad_input', `"${name}" is neither a notebook (.ipynb) nor Markdown (.md).`);
  const most = isNotebook(name) ? limits.notebookBytes : limits.editableTextBytes;
  if (size > most) throw new Refusal('too_large', `"${name}" is over the limit of ${most / 2 ** 20} MB.`);
}
