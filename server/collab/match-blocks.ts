/** What is known of a block when it is compared with the blocks of another version of its page. */
export interface Likeness {
  /** Only blocks of one type can be the same block. */
  type: string;
  /** Equal for blocks with the same content. */
  content: string;
  /** The part of it that tells it from others. */
  text: string;
}

const LEAST_SIMILARITY = 0.5;
/** How far apart two changed blocks may stand, among the changed ones, and still be compared. */
const REACH = 20;

function wordsOf({ text }: Likeness): Set<string> {
  return new Set(text.slice(0, 4000).match(/[\p{L}\p{N}_]+/gu));
}

function similarity(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}

/** For each new block, the index of the old one that it is: by content, then by similarity, then by place. */
export function matchBlocks(old: Likeness[], next: Likeness[]): (number | undefined)[] {
  const matches: (number | undefined)[] = next.map(() => undefined);
  const free = new Set(old.keys());
  const match = (index: number, oldIndex: number | undefined): boolean => {
    if (oldIndex === undefined || matches[index] !== undefined || old[oldIndex]?.type !== next[index]?.type)
      return false;
    if (free.delete(oldIndex)) matches[index] = oldIndex;
    return matches[index] !== undefined;
  };
  const unmatched = () => [...next.keys()].filter((index) => matches[index] === undefined);
  const matchEqual = (index: number, oldIndex: number) =>
    next[index] !== undefined && old[oldIndex]?.content === next[index].content && match(index, oldIndex);

  for (let index = 0; matchEqual(index, index); ) index++;
  for (let back = 1; matchEqual(next.length - back, old.length - back); ) back++;
  const byContent = new Map<string, number[]>();
  for (const oldIndex of [...free].reverse()) {
    const { content } = old[oldIndex] as Likeness;
    if (!byContent.get(content)?.push(oldIndex)) byContent.set(content, [oldIndex]);
  }
  for (const index of unmatched()) match(index, byContent.get((next[index] as Likeness).content)?.pop());

  const candidates = [...free].map((oldIndex) => ({ oldIndex, words: wordsOf(old[oldIndex] as Likeness) }));
  const pairs = (candidates.length > 0 ? unmatched() : []).flatMap((index, place) => {
    const words = wordsOf(next[index] as Likeness);
    return candidates
      .slice(Math.max(place - REACH, 0), place + REACH)
      .map((candidate) => ({
        index,
        oldIndex: candidate.oldIndex,
        score: similarity(words, candidate.words),
      }))
      .filter(({ score }) => score >= LEAST_SIMILARITY);
  });
  for (const { index, oldIndex } of pairs.sort((a, b) => b.score - a.score)) match(index, oldIndex);

  for (const index of unmatched()) {
    const above = index === 0 ? -1 : matches[index - 1];
    if (above !== undefined) match(index, above + 1);
  }
  return matches;
}

/** The largest set of old blocks that keep their order, and so need not be moved. */
export function inOrder(matches: (number | undefined)[]): Set<number> {
  interface Chain {
    last: number;
    rest: Chain | undefined;
  }
  // For each length, the rising chain of that length with the lowest end.
  const chains: Chain[] = [];
  for (const last of matches) {
    if (last === undefined) continue;
    let [low, high] = [0, chains.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((chains[middle] as Chain).last < last) low = middle + 1;
      else high = middle;
    }
    chains[low] = { last, rest: chains[low - 1] };
  }
  const staying = new Set<number>();
  for (let chain = chains.at(-1); chain; chain = chain.rest) staying.add(chain.last);
  return staying;
}
