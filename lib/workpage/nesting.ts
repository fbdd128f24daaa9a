import { limits } from '@/lib/limits';

const DEEP_LINE = new RegExp(
  [
    `^(?:[ \\t]*(?:>|[-+*][ \\t]|\\d+[.)][ \\t])){${limits.pageNesting}}.*`,
    `^[ \\t]{${limits.pageNesting * 4}}.*`,
    `[*_[]{${limits.pageNesting * 2},}`,
  ].join('|'),
  'gm',
);

/** A run of emphasis signs or a bracket that may close a span (the first group), or one that may open it. */
const DELIMITER = /((?<=[^\s*_~])[*_~]+(?![\w*~])|\])|(?<![\w*~])[*_~]+(?=\S)|\[/g;

/** Roughly how deep the emphasis and links of a paragraph nest. */
function inlineDepth(paragraph: string): number {
  // For each open span, the depth of what it holds so far.
  const open: number[] = [];
  let deepest = 0;
  for (const [, closes] of paragraph.matchAll(DELIMITER)) {
    if (!closes) open.push(0);
    if (!closes || open.length === 0) continue;
    const depth = (open.pop() ?? 0) + 1;
    if (open.length > 0) open.push(Math.max(open.pop() ?? 0, depth));
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}

/** Overwrites with letters the syntax that the parser would take minutes over, or overflow its stack on. */
export function maskDeepNesting(markdown: string): string {
  return markdown
    .replace(DEEP_LINE, (text) => text.replace(/\S/g, 'x'))
    .split('\n\n')
    .map((text) => (inlineDepth(text) > limits.pageNesting ? text.replace(/[*_~[\]]/g, 'x') : text))
    .join('\n\n');
}
