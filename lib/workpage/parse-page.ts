import type { ComposeFence } from '@/lib/live/layout';
import { lineEndOf, toLf } from '@/lib/live/line-ends';
import { type Managed, splitManaged } from '@/lib/manifest/managed';
import { readFence } from './fence';
import { headOf } from './front-matter';
import type { PageNode } from './mapping';
import { blockReader } from './read';
import { topBlocks } from './top-blocks';

export interface SourceBlock {
  /** The blank text between the block above and this one. */
  gap: string;
  source: string;
}

/** A page's text cut into pieces. Joined in order, they are the text byte for byte. */
export interface Page<Block extends SourceBlock> {
  /** Byte-order mark, front matter, and the blank lines before the first block. */
  head: string;
  blocks: Block[];
  tail: string;
  lineEnd: string;
}

export interface ComposeSource {
  fence: ComposeFence;
  manifest: string;
  managed: Managed | null;
}

export type ParsedBlock = SourceBlock &
  ({ node: PageNode; compose?: undefined } | { compose: ComposeSource });

export function pageText({ head, blocks, tail }: Page<SourceBlock>): string {
  return head + blocks.map(({ gap, source }) => gap + source).join('') + tail;
}

/** Gives the function that finds a rising series of positions of `toLf(text)` in `text`. */
function positionsIn(text: string): (position: number) => number {
  let [dropped, next] = [0, text.indexOf('\r\n')];
  return (position) => {
    for (; next >= 0 && next - dropped < position; next = text.indexOf('\r\n', next + 2)) dropped++;
    return position + dropped;
  };
}

export function parsePage(text: string): Page<ParsedBlock> {
  let head = headOf(text);
  const body = text.slice(head.length);
  const markdown = toLf(body);
  const found = topBlocks(markdown);
  const [readBlock, position] = [blockReader(markdown, found), positionsIn(body)];
  let previousEnd = found[0] ? position(found[0].start) : body.length;
  head += body.slice(0, previousEnd);
  const blocks = found.map((block): ParsedBlock => {
    const [start, end] = [position(block.start), position(block.end)];
    const place = { gap: body.slice(previousEnd, start), source: body.slice(start, end) };
    previousEnd = end;
    const fenced = readFence(place.source);
    if (!fenced) return { ...place, node: readBlock(block) };
    const { source: manifest, managed } = splitManaged(fenced.body);
    return { ...place, compose: { fence: fenced.fence, manifest, managed } };
  });
  return { head, blocks, tail: body.slice(previousEnd), lineEnd: lineEndOf(text) };
}
