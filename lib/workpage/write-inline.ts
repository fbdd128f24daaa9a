import type { PhrasingContent } from 'mdast';
import { attribute, type PageMark, type PageNode } from './mapping';

interface Span {
  node: PageNode;
  /** The marks that wrap it in Markdown, less those that are already open. */
  marks: PageMark[];
}

const wrappers = { bold: 'strong', italic: 'emphasis', strike: 'delete' } as const;

function has(node: PageNode, type: string): boolean {
  return node.marks?.some((mark) => mark.type === type) ?? false;
}

function sameMark(a: PageMark, b: PageMark): boolean {
  return a.type === b.type && ['href', 'title'].every((name) => attribute(a, name) === attribute(b, name));
}

function carries(span: Span | undefined, mark: PageMark): boolean {
  return span?.marks.some((other) => sameMark(other, mark)) ?? false;
}

function isBlank({ node }: Span): boolean {
  return node.type === 'hardBreak' || (node.text?.trim() === '' && !has(node, 'code'));
}

/** Splits the spaces off both ends of a text, since emphasis cannot start or end with one. */
function spansOf(node: PageNode): Span[] {
  const marks = (node.marks ?? []).filter(({ type }) => type === 'link' || type in wrappers);
  if (node.text === undefined || has(node, 'code')) return [{ node, marks }];
  const start = node.text.length - node.text.trimStart().length;
  const end = Math.max(node.text.trimEnd().length, start);
  return [node.text.slice(0, start), node.text.slice(start, end), node.text.slice(end)]
    .filter(Boolean)
    .map((text) => ({ node: { ...node, text }, marks }));
}

/** Yjs keeps no marks on images, maths and breaks: they take those of the text on both sides. */
function markAtoms(spans: Span[]): void {
  let [before, atoms]: [Span | undefined, Span[]] = [undefined, []];
  for (const span of spans) {
    if (span.node.type !== 'text') {
      atoms.push(span);
      continue;
    }
    for (const atom of atoms) atom.marks = span.marks.filter((mark) => carries(before, mark));
    [before, atoms] = [span, []];
  }
  for (const span of spans) {
    const href = attribute(span.node, 'href');
    if (href && !span.marks.some(({ type }) => type === 'link'))
      span.marks = [...span.marks, { type: 'link', attrs: { href } }];
  }
}

/** Where the run of spans with this mark ends, less its trailing blanks. */
function runEnd(spans: Span[], start: number, mark: PageMark): number {
  const mayBeBlank = mark.type === 'link';
  let end = start;
  for (let index = start; carries(spans[index], mark); index++) {
    if (mayBeBlank || !isBlank(spans[index] as Span)) end = index + 1;
    else if (index === start) break;
  }
  return end;
}

function append(nodes: PhrasingContent[], node: PhrasingContent): void {
  const last = nodes.at(-1);
  if ((node.type === 'text' || node.type === 'inlineCode') && last?.type === node.type)
    last.value += node.value;
  else nodes.push(node);
  // Single dollars before a digit would be read as prices.
  if (last?.type === 'inlineMath' && node.type === 'text' && /^\d/.test(node.value)) {
    nodes[nodes.length - 2] = { type: 'html', value: `$$${last.value}$$` };
  }
}

type WriteAtom = (node: PageNode) => PhrasingContent | undefined;

function nest(spans: Span[], writeAtom: WriteAtom): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  for (let index = 0; index < spans.length; ) {
    const { node, marks } = spans[index] as Span;
    const [longest] = marks
      .map((mark) => ({ mark, end: runEnd(spans, index, mark) }))
      .sort((a, b) => b.end - a.end);
    if (!longest || longest.end === index) {
      const leaf =
        node.text === undefined
          ? writeAtom(node)
          : { type: has(node, 'code') ? 'inlineCode' : 'text', value: node.text };
      if (leaf) append(nodes, leaf as PhrasingContent);
      index++;
      continue;
    }
    const { mark, end } = longest;
    const inner = spans
      .slice(index, end)
      .map((span) => ({ ...span, marks: span.marks.filter(({ type }) => type !== mark.type) }));
    const children = nest(inner, writeAtom);
    nodes.push(
      mark.type === 'link'
        ? { type: 'link', url: attribute(mark, 'href'), title: attribute(mark, 'title'), children }
        : { type: wrappers[mark.type as keyof typeof wrappers], children },
    );
    index = end;
  }
  return nodes;
}

/** Turns the editor's flat, marked text into Markdown's nested emphasis and links. */
export function writeInline(nodes: PageNode[], writeAtom: WriteAtom): PhrasingContent[] {
  const all = nodes.flatMap(spansOf);
  // Markdown drops the spaces and breaks around a paragraph, but not a no-break space.
  const counts = (span: Span) => !isBlank(span) || /[^ \t\n]/.test(span.node.text ?? '');
  const spans = all.slice(Math.max(all.findIndex(counts), 0), all.findLastIndex(counts) + 1);
  markAtoms(spans);
  for (const [index, span] of spans.entries()) {
    const [before, after] = [spans[index - 1], spans[index + 1]];
    // A wrap beside a blank would make an empty line, and raw HTML at a line's start would open a block.
    const wraps = span.node.text === ' ' && has(span.node, 'lineWrap') && !has(span.node, 'code');
    if (wraps && before && after && !isBlank(before) && !isBlank(after) && after.node.type !== 'rawInline') {
      span.node = { type: 'text', text: '\n' };
    }
  }
  return nest(spans, writeAtom);
}
