import type { Editor } from '@tiptap/core';
import type { LucideIcon } from 'lucide-react';

export interface SlashItem {
  label: string;
  group: string;
  icon: LucideIcon;
  /** Other words to find it by. The first is the name to type after the slash. */
  keywords: string;
  hint?: string;
  run(editor: Editor): void;
}

type Searchable = Pick<SlashItem, 'label' | 'keywords'>;

function rank({ label, keywords }: Searchable, query: string): number {
  const name = label.toLowerCase();
  if (name === query || keywords.split(' ')[0] === query) return 4;
  const words = `${name} ${keywords}`.split(' ');
  if (words.includes(query)) return 3;
  if (name.startsWith(query)) return 2;
  return query.split(' ').every((part) => words.some((word) => word.startsWith(part))) ? 1 : 0;
}

/** Best match first, so that `/compose` and Enter gives that block and not one whose name merely starts so. */
export function searchItems<T extends Searchable>(items: T[], typed: string): T[] {
  const query = typed.toLowerCase();
  if (query === '') return items;
  if (query.startsWith(' ')) return [];
  return items.filter((item) => rank(item, query) > 0).sort((a, b) => rank(b, query) - rank(a, query));
}
