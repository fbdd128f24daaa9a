import * as Y from 'yjs';
import { type Arrival, copyFinder, placeFinder } from './find-copy';
import { type Caret, holdsUnseen, type Part, remnantOf } from './remnant';
import { nameOf, type Removed, textsIn } from './removed';

const WITHOUT_MARKS = /^(codeBlock|rawBlock)$/;
/** A shorter line may turn up in other text by chance. */
const SHORTEST_DOUBLE = 4;

function itemsBefore({ item }: Removed): Y.Item[] {
  const items: Y.Item[] = [];
  for (let left = item.left; left; left = left.left) items.push(left);
  return items;
}

/** Puts the unseen content of removed nodes into their copies. What has no copy stays where its node was. */
export function putBack(roots: Removed[], arrivals: Arrival[]): Caret[] {
  const carets: Caret[] = [];
  const texts = roots.flatMap(textsIn);
  const findCopy = copyFinder(texts, arrivals);

  function twinOf(node: Removed): Part | undefined {
    if (!node.name) return findCopy(node)?.text;
    for (const child of node.children) {
      const parent = twinOf(child)?.parent;
      if (parent instanceof Y.XmlElement) return parent;
    }
  }

  /** Splitting or reordering lines writes old text anew, and the copy has that text already. */
  function isDouble(node: Removed): boolean {
    const line = node.unseen.map(({ text }) => text).join('');
    if (!node.isUnseen || line.length < SHORTEST_DOUBLE) return false;
    const copies = arrivals.filter(({ added }) => added.endsWith(line)).length;
    return copies > texts.filter(({ seen }) => seen.endsWith(line)).length;
  }

  function placeWords(node: Removed, copy: Arrival | undefined): void {
    if (!copy) return;
    const placeOf = placeFinder(node.seen, copy.text);
    const isPlain = WITHOUT_MARKS.test(nameOf(copy.text.parent));
    const places = node.unseen.splice(0).map((words) => ({ ...words, at: placeOf(words.at) }));
    for (const { at, text, marks, end } of places.sort((a, b) => a.at - b.at).reverse()) {
      copy.text.insert(at, text, isPlain ? {} : { ...marks });
      const position = Y.createRelativePositionFromTypeIndex(copy.text, at + text.length, -1);
      carets.push({ end, position: () => position });
    }
  }

  /** Takes out of `node` whatever finds a place. */
  function place(node: Removed): void {
    if (!holdsUnseen(node)) return;
    if (!node.name) {
      placeWords(node, findCopy(node));
      return;
    }
    let above: Part | undefined;
    node.children = node.children.filter((child, index, siblings) => {
      const before = siblings[index - 1];
      if (!child.isUnseen) place(child);
      if (!child.isUnseen || !before) return true;
      if (!before.isUnseen) above = twinOf(before);
      const parent = above?.parent;
      if (!above || !(parent instanceof Y.XmlElement) || parent.nodeName !== node.name) return true;
      if (!holdsUnseen(child) && child.name !== 'hardBreak' && node.name !== 'tableRow') return false;
      const part = remnantOf(child, carets);
      parent.insertAfter(above, [part]);
      above = part;
      return false;
    });
  }

  for (const text of texts.filter(isDouble)) text.unseen = [];
  const holders = roots.filter(holdsUnseen).map((root) => ({ root, rank: itemsBefore(root).length }));
  for (const { root } of holders.sort((a, b) => a.rank - b.rank)) {
    place(root);
    if (!holdsUnseen(root)) continue;
    const parent = root.item.parent as Y.XmlFragment;
    const index = itemsBefore(root).filter(({ deleted }) => !deleted).length;
    // The server may just have kept the start of these words here, and the rest belongs with it.
    const neighbours = parent.slice(Math.max(index - 1, 0), index + 1);
    const near = arrivals.filter(({ text }) => neighbours.some((each) => Y.isParentOf(each, text._item)));
    for (const text of textsIn(root)) {
      const start = text.seen.slice(0, text.unseen[0]?.at ?? 0);
      placeWords(
        text,
        near.find(({ added }) => start.endsWith(added)),
      );
    }
    if (holdsUnseen(root)) parent.insert(index, [remnantOf(root, carets)]);
  }
  return carets;
}
