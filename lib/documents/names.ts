import { nameOf, splitEnding } from './paths';
import type { DocumentEntry } from './types';

/** `Q1: Sales & costs` gives `q1-sales-costs`. */
export function slugOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? ['untitled'];
  return [...words.join('-')].slice(0, 80).join('');
}

/** What a document is called in lists: a page's title, or else the file's name. */
export function labelOf({ path, kind, title }: Pick<DocumentEntry, 'path' | 'kind' | 'title'>): string {
  const name = nameOf(path);
  return kind === 'page' ? title || splitEnding(name)[0] : name;
}

const collator = new Intl.Collator('en', { numeric: true });

type Sortable = Pick<DocumentEntry, 'path' | 'kind' | 'sortIndex'>;

/** Pages that were put in order come first, then the other pages, then all else. */
export function bySidebarOrder(a: Sortable, b: Sortable): number {
  return (
    (a.sortIndex ?? Number.MAX_VALUE) - (b.sortIndex ?? Number.MAX_VALUE) ||
    Number(b.kind === 'page') - Number(a.kind === 'page') ||
    // Without their endings first, or the copy `plan-2.md` would stand above `plan.md`.
    collator.compare(splitEnding(a.path)[0], splitEnding(b.path)[0]) ||
    collator.compare(a.path, b.path)
  );
}

const litter =
  /(^|\/)(__MACOSX|\.DS_Store|Thumbs\.db|\.git|\.obsidian|\.ipynb_checkpoints|\.venv|node_modules|__pycache__)(\/|$)/;

/** What tools and file managers leave in a folder, and nobody means to import. */
export function isLitter(path: string): boolean {
  return litter.test(path);
}
