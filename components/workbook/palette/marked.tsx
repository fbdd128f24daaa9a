import type { ReactNode } from 'react';
import { fold } from '@/lib/fold';

/** A text with the words that were searched for standing out. */
export function Marked({ text, words }: { text: string; words: string[] }) {
  if (words.length === 0) return text;
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const parts: ReactNode[] = [];
  let end = 0;
  for (const { index, 0: word } of fold(text).matchAll(new RegExp(escaped.join('|'), 'g'))) {
    parts.push(text.slice(end, index));
    end = index + word.length;
    parts.push(
      <mark key={index} className="rounded-xs bg-warn-soft font-medium text-ink">
        {text.slice(index, end)}
      </mark>,
    );
  }
  return [...parts, text.slice(end)];
}
