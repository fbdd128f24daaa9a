import type { RootContent } from 'mdast';
import { parseTree } from './syntax';

/** A top-level block, from the start of its first line to the end of its last. */
export interface TopBlock {
  start: number;
  end: number;
  node: RootContent;
}

export function topBlocks(markdown: string): TopBlock[] {
  let previousEnd = 0;
  return parseTree(markdown).children.map((node) => {
    // A heading right below a link definition is said to start where the definition does.
    let start = Math.max(node.position?.start.offset ?? 0, previousEnd);
    while (markdown[start] === '\r' || markdown[start] === '\n') start++;
    while (start > previousEnd && (markdown[start - 1] === ' ' || markdown[start - 1] === '\t')) start--;
    previousEnd = Math.max(node.position?.end.offset ?? 0, start);
    return { start, end: previousEnd, node };
  });
}
