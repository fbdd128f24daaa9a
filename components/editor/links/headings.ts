import type { Editor } from '@tiptap/core';
import type { Node } from '@tiptap/pm/model';
import Slugger from 'github-slugger';
import { toast, toastError } from '@/components/ui/toast';
import { reveal } from './reveal';

export interface Heading {
  pos: number;
  level: number;
  text: string;
  /** As GitHub makes them, so that links in imported Markdown still work. */
  anchor: string;
}

/** Worked out on demand: an anchor depends on every heading above it, which is too much for a keystroke. */
export function headingsOf(doc: Node): Heading[] {
  const slugger = new Slugger();
  const headings: Heading[] = [];
  doc.descendants((node, pos) => {
    const text = node.type.name === 'heading' && node.textContent.trim();
    if (text) headings.push({ pos, level: node.attrs.level, text, anchor: slugger.slug(text) });
    return !node.isTextblock;
  });
  return headings;
}

export function scrollToAnchor(editor: Editor, hash: string): void {
  const heading = headingsOf(editor.state.doc).find(({ anchor }) =>
    [`#${anchor}`, `#${encodeURIComponent(anchor)}`].includes(hash),
  );
  if (heading) reveal(editor, heading.pos);
}

export async function copyHeadingLink(editor: Editor, pos: number): Promise<void> {
  const heading = headingsOf(editor.state.doc).find((other) => other.pos === pos);
  if (!heading) return;
  history.replaceState(history.state, '', `#${heading.anchor}`);
  try {
    await navigator.clipboard.writeText(location.href);
    toast('Copied the link to this heading.');
  } catch {
    toastError('The browser keeps the clipboard closed. Copy the link from the address bar.');
  }
}
