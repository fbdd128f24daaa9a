import { headOf } from '@/lib/workpage/front-matter';
import { linesOf } from '@/lib/workpage/lines';

function withoutMarkup(line: string): string {
  return line
    .replace(/^\s*(?:#{1,6}|>|[-*+](?: \[[ x]\])?|\d+[.)]) /, '')
    .replace(/^\|[-:| ]+(?=\r?\n|$)/, '')
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\\([!-/:-@[-`{-~])|[*`|]|~~/g, '$1');
}

/** A page's words without its markup. Code stays as it is. */
export function readableText(page: string): string {
  const kept: string[] = [];
  for (const { text, fence, edge } of linesOf(page.slice(headOf(page).length))) {
    if (!edge) kept.push(fence === null ? withoutMarkup(text) : text);
  }
  return kept.join('');
}
