import { withLineEnd } from '@/lib/live/line-ends';
import { headOf } from './front-matter';
import type { PageNode } from './mapping';
import { type Page, pageText, type SourceBlock } from './parse-page';
import { closingLine, staysApart } from './seam';
import { writeBlock } from './write';

/** One top-level node of the page as it is now. */
export interface Item {
  /** Equal for nodes with equal content. */
  key: string;
  /** Its Markdown with the page's line ends. Asked for only when no block of the previous text has its key. */
  source(): string;
  /** Lets a block be spelled another way when it would merge with the one above. */
  node?: () => PageNode;
}

export interface KeyedBlock extends SourceBlock {
  key: string;
  /** Its place among the top-level nodes, which counts empty paragraphs too. */
  index: number;
}

/** For each item, its place in the previous text: that of the block with its key, or of the one it replaced. */
function previousPlaces(
  old: KeyedBlock[],
  items: Item[],
  sourceOf: (item: Item) => string,
): (number | undefined)[] {
  const places: (number | undefined)[] = items.map(() => undefined);
  const untaken = new Set(old.keys());
  const take = (index: number, place: number | undefined) => {
    if (place !== undefined && untaken.delete(place)) places[index] = place;
  };
  // Of equal blocks, which may be spelled differently, each must get its own source: match both ends first.
  for (let index = 0; old[index] && old[index]?.key === items[index]?.key; index++) take(index, index);
  for (let [place, index] = [old.length - 1, items.length - 1]; untaken.has(place) && index >= 0; index--) {
    if (places[index] !== undefined) break;
    if (old[place]?.key === items[index]?.key) take(index, place--);
    else if (sourceOf(items[index] as Item)) break;
  }
  const byKey = new Map<string | undefined, number[]>();
  for (const place of [...untaken].reverse()) {
    const same = byKey.get(old[place]?.key) ?? [];
    byKey.set(old[place]?.key, same);
    same.push(place);
  }
  for (const [index, { key }] of items.entries())
    if (places[index] === undefined) take(index, byKey.get(key)?.pop());
  let above = -1;
  for (const index of items.keys()) {
    if (places[index] === undefined) take(index, above + 1);
    above = places[index] ?? above;
  }
  return places;
}

/** Changes as little as it can so that two blocks that have become neighbours are read back as two. */
function keepApart(above: KeyedBlock, block: KeyedBlock, item: Item, lineEnd: string): void {
  if (staysApart(above.source, block.gap, block.source)) return;
  block.gap = lineEnd + lineEnd;
  const closer = closingLine(above.source);
  if (closer) above.source += (above.source.endsWith('\n') ? '' : lineEnd) + closer;
  if (staysApart(above.source, block.gap, block.source)) return;
  // Lists stay apart by their markers, and indented code by becoming a fence.
  const node = item.node?.();
  const spellings = node ? [writeBlock(node), writeBlock(node, { bullet: '*', bulletOrdered: ')' })] : [];
  const source = spellings.find((spelling) => spelling && staysApart(above.source, block.gap, spelling));
  if (source) block.source = withLineEnd(source, lineEnd);
  else block.gap += `<!-- -->${block.gap}`;
}

/** The page with these nodes as its blocks. Whatever did not change keeps its bytes and is not looked at. */
export function printPage(previous: Page<KeyedBlock>, items: Item[]): Page<KeyedBlock> {
  const { lineEnd } = previous;
  const printed = new Map<Item, string>();
  const sourceOf = (item: Item): string => {
    const source = printed.get(item) ?? item.source();
    printed.set(item, source);
    return source;
  };
  const places = previousPlaces(previous.blocks, items, sourceOf);
  const blocks: KeyedBlock[] = [];
  let [abovePlace, aboveKept]: [number | undefined, boolean] = [undefined, false];
  for (const [index, item] of items.entries()) {
    const place = places[index];
    const old = place === undefined ? undefined : previous.blocks[place];
    const source = old?.key === item.key ? old.source : sourceOf(item);
    if (!source) continue;
    const above = blocks.at(-1);
    const sameSeam: boolean = old !== undefined && abovePlace !== undefined && abovePlace + 1 === place;
    const block: KeyedBlock = {
      key: item.key,
      index,
      source,
      gap: !above ? '' : old && sameSeam ? old.gap : lineEnd + lineEnd,
    };
    if (above && !(sameSeam && aboveKept && source === old?.source)) keepApart(above, block, item, lineEnd);
    blocks.push(block);
    [abovePlace, aboveKept] = [place, block.source === old?.source];
  }
  return { ...previous, ...endsOf(previous, blocks), blocks };
}

function endsOf({ head, tail, lineEnd, blocks: old }: Page<KeyedBlock>, blocks: KeyedBlock[]) {
  if (blocks.length === 0) return { head, tail: '' };
  if (old.length === 0)
    return { head: head.trim() ? head.trimEnd() + lineEnd + lineEnd : headOf(head), tail: lineEnd };
  // A rule that has come to stand first must not be read as the start of front matter.
  const body = blocks[0]?.source.startsWith('---') ? pageText({ head: '', blocks, tail, lineEnd }) : '';
  return { head: !head.includes('\n') && headOf(body) ? head + lineEnd : head, tail };
}
