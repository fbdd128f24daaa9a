import type { RootContent } from 'mdast';
import { maskDeepNesting } from './nesting';
import { parseTree } from './syntax';

/** A top-level block, from the start of its first line to the end of its last. */
export interface TopBlock {
  start: number;
  end: number;
  node: RootContent;
  /** What to add to the positions inside `node`. */
  offset: number;
}

interface Span {
  start: number;
  end: number;
}

/** Stands in for a fence: like one, it ends whatever paragraph, list or table is above it. */
const STAND_IN = '***';

/** The closed compose fences at the left margin, if nothing else, such as a comment, turns out to hold them. */
function likelyFences(markdown: string): Span[] {
  const fences: Span[] = [];
  const opening = /(?<![^\n])(`{3,}(?=[^`\n]*\n)|~{3,})(vance-compose)?/g;
  for (let found = opening.exec(markdown); found; found = opening.exec(markdown)) {
    const closing = new RegExp(`\\n {0,3}${found[1]}+[ \\t]*(?=[\\r\\n]|$)`, 'g');
    closing.lastIndex = found.index;
    if (!closing.test(markdown)) break;
    if (found[2]) fences.push({ start: found.index, end: closing.lastIndex });
    opening.lastIndex = closing.lastIndex;
  }
  return fences;
}

function parseBlocks(markdown: string): TopBlock[] {
  const masked = maskDeepNesting(markdown);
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

/**
 * Compose fences are most of a page's lines and need no parsing, so the parser sees only a stand-in for each.
 * Where a stand-in does not come out as a block of its own, the guess was wrong and the real text is parsed.
 */
export function topBlocks(markdown: string): TopBlock[] {
  const fences = likelyFences(markdown);
  const between = fences.map(({ start }, index) => markdown.slice(fences[index - 1]?.end ?? 0, start));
  const shortened = [...between, markdown.slice(fences.at(-1)?.end ?? 0)].join(STAND_IN);
  let [offset, next] = [0, 0];
  const blocks = parseBlocks(shortened).map(({ start, end, node }): TopBlock => {
    const fence = fences[next];
    if (node.type !== 'thematicBreak' || fence?.start !== start + offset) {
      return { start: start + offset, end: end + offset, node, offset };
    }
    [offset, next] = [fence.end - end, next + 1];
    return { ...fence, node: { type: 'html', value: markdown.slice(fence.start, fence.end) }, offset };
  });
  return next === fences.length ? blocks : parseBlocks(markdown);
}
