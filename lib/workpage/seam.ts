import { toLf } from '@/lib/live/line-ends';
import { topBlocks } from './top-blocks';

/** Blank lines end any block but these, and a list or an indented block may go on after them. */
const MAY_STAY_OPEN = /```|~~~|\$\$|</;
const MAY_CONTINUE = /^(?:\s|[-+*](?:\s|$)|\d+[.)])/;

function isClosedFence(source: string): boolean {
  const marker = /^(`{3,}|~{3,})[^`\r\n]*[\r\n]/.exec(source)?.[1];
  return marker !== undefined && source.endsWith(`\n${marker}`);
}

/** Whether `next` still starts a block of its own when it follows `previous` across `gap`. */
export function staysApart(previous: string, gap: string, next: string): boolean {
  const blankLine = /\n[ \t\r]*\n/.test(gap);
  if (blankLine && isClosedFence(previous) && /^(?:`{3,}|~{3,})vance-compose/.test(previous)) return true;
  if (blankLine && !MAY_STAY_OPEN.test(previous) && !MAY_CONTINUE.test(next)) return true;
  const above = toLf(previous + gap);
  // The first two lines settle what a block is: a table and an underlined heading need the second.
  const below = toLf(next).split('\n', 2).join('\n');
  const found = topBlocks(above + below).find((block) => block.start === above.length);
  return found !== undefined && found.node.type === topBlocks(below)[0]?.node.type;
}

const closers: [RegExp, string][] = [
  [/^ {0,3}(`{3,}|~{3,}|\${2,})/, '$1'],
  [/^ {0,3}<(script|pre|style|textarea)/i, '</$1>'],
  [/^ {0,3}<!--/, '-->'],
  [/^ {0,3}<\?/, '?>'],
  [/^ {0,3}<!\[CDATA\[/, ']]>'],
  [/^ {0,3}<!/, '>'],
];

/** The line that ends a fence or an HTML block which would otherwise swallow the rest of the page. */
export function closingLine(source: string): string | undefined {
  if (staysApart(source, '\n\n', 'text')) return undefined;
  const markdown = toLf(source);
  const open = markdown.slice(topBlocks(markdown).at(-1)?.start);
  const [pattern, closer = ''] = closers.find(([each]) => each.test(open)) ?? [];
  return pattern?.exec(open)?.[0].replace(pattern, closer);
}
