import * as Y from 'yjs';
import { treeOf } from './layout';
import { isNew, type Removed } from './removed';

/** A text of the tree, and the characters that a transaction added to it. */
export interface Arrival {
  text: Y.XmlText;
  added: string;
}

/** The share of a text's words that its copy must have. */
const LEAST_SHARE = 0.6;
/** How many characters around a place are compared. */
const CONTEXT = 200;

function charactersOf(text: Y.XmlText, counts: (item: Y.Item) => boolean = () => true): string {
  let characters = '';
  for (let item = text._start; item; item = item.right)
    if (!item.deleted && item.content instanceof Y.ContentString && counts(item))
      characters += item.content.str;
  return characters;
}

export function arrivalsIn(transaction: Y.Transaction): Arrival[] {
  return [...treeOf(transaction.doc).createTreeWalker((type) => type instanceof Y.XmlText)]
    .map((type) => type as Y.XmlText)
    .map((text) => ({ text, added: charactersOf(text, (item) => isNew(transaction, item)) }))
    .filter(({ added }) => added);
}

function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[\p{L}\p{N}]+/gu));
}

/** The one with the highest score above nothing, unless another is as good. */
function surest<Choice>(choices: Choice[], score: (choice: Choice) => number): Choice | undefined {
  let [best, highest]: [Choice | undefined, number] = [undefined, 0];
  for (const choice of choices) {
    const points = score(choice);
    if (points >= highest) [best, highest] = [points > highest ? choice : undefined, points];
  }
  return best;
}

/** Gives a function that finds where a removed text went. Neither of the two may be more like another. */
export function copyFinder(removed: Removed[], arrivals: Arrival[]): (text: Removed) => Arrival | undefined {
  const strings = [...removed.map(({ seen }) => seen), ...arrivals.map(({ added }) => added)];
  const words = new Map(strings.map((text) => [text, wordsOf(text)]));
  function likeness({ seen }: Removed, { added }: Arrival): number {
    if (!seen) return 0;
    const [old, next] = [words.get(seen), words.get(added)] as [Set<string>, Set<string>];
    let shared = 0;
    for (const word of old) if (next.has(word)) shared++;
    const share = added.includes(seen) ? 1 : shared / (old.size || 1);
    const size = Math.min(seen.length, added.length) / Math.max(seen.length, added.length);
    return share < LEAST_SHARE ? 0 : share + size / 10 + Number(seen === added);
  }
  return (text) => {
    const copy = text.seen ? surest(arrivals, (arrival) => likeness(text, arrival)) : undefined;
    const score = copy ? likeness(text, copy) : 0;
    return copy && !removed.some((other) => likeness(other, copy) > score) ? copy : undefined;
  };
}

/** Gives, for a place in `old`, the place in its copy that has the longest stretch of the same text on one side. */
export function placeFinder(old: string, copy: Y.XmlText): (at: number) => number {
  const next = charactersOf(copy);
  return (at) => {
    if (old === next) return at;
    let [best, highest] = [next.length, 0];
    for (let place = 0; place <= next.length; place++) {
      let [left, right] = [0, 0];
      while (left < Math.min(at, CONTEXT) && old[at - left - 1] === next[place - left - 1]) left++;
      while (right < Math.min(old.length - at, CONTEXT) && old[at + right] === next[place + right]) right++;
      const score = Math.max(left, right) * CONTEXT + Math.min(left, right);
      if (score > highest) [best, highest] = [place, score];
    }
    return best;
  };
}
