import type { RootContent } from 'mdast';
import { limits } from '@/lib/limits';
import { parseTree } from './syntax';

/** A top-level block, from the start of its first line to the end of its last. */
export interface TopBlock {
  start: number;
  end: number;
  node: RootContent;
  /** Where the positions inside `node` count from. */
  offset: number;
}

/** Lines that the parser would take minutes over, or overflow its stack on. */
const TOO_DEEP = new RegExp(
  `^(?:[ \\t]*(?:>|[-+*][ \\t]|\\d+[.)][ \\t])){${limits.pageNesting}}.*|^[ \\t]{${limits.pageNesting * 4}}.*|[*_[]{${limits.pageNesting * 2},}`,
  'gm',
);

export function topBlocks(markdown: string): TopBlock[] {
  const masked = markdown.replace(TOO_DEEP, (text) => text.replace(/\S/g, 'x'));
  let previousEnd = 0;
  return parseTree(masked).children.map((parsed) => {
    // A heading right below a link definition is said to start where the definition does.
    let start = Math.max(parsed.position?.start.offset ?? 0, previousEnd);
    while (markdown[start] === '\r' || markdown[start] === '\n') start++;
    while (start > previousEnd && (markdown[start - 1] === ' ' || markdown[start - 1] === '\t')) start--;
    const end = Math.max(parsed.position?.end.offset ?? 0, start);
    previousEnd = end;
    const source = markdown.slice(start, end);
    const node: RootContent = masked.startsWith(source, start) ? parsed : { type: 'html', value: source };
    return { start, end, node, offset: 0 };
  });
}
