import { createHash } from 'node:crypto';
import { getSchema } from '@tiptap/core';
import { updateYFragment } from '@tiptap/y-tiptap';
import * as Y from 'yjs';
import { blockContent, createBlock } from '@/lib/live/blocks';
import { setBlock } from '@/lib/live/convert-block';
import { blocksOf, treeOf } from '@/lib/live/layout';
import { toLf } from '@/lib/live/line-ends';
import { composeId, elementsOf } from '@/lib/live/tree';
import { splitManaged } from '@/lib/manifest/managed';
import { splitBlock } from '@/lib/manifest/script-block';
import { readFence } from '@/lib/workpage/fence';
import type { PageNode } from '@/lib/workpage/mapping';
import type { ComposeSource, ParsedBlock } from '@/lib/workpage/parse-page';
import type { KeyedBlock } from '@/lib/workpage/print-page';
import { pageExtensions } from '@/lib/workpage/schema';
import { inOrder, type Likeness, matchBlocks } from './match-blocks';

const schema = getSchema(pageExtensions);

/** Writes a node the way the editor would, so that the editor finds nothing to put right. */
function updateElement(doc: Y.Doc, element: Y.XmlElement, node: PageNode): void {
  updateYFragment(doc, element, schema.nodeFromJSON(node), { mapping: new Map(), isOMark: new Map() });
}

/** The same text gives the same ids, so that results stay with their blocks when the state is rebuilt. */
function idMinter(doc: Y.Doc): (compose: ComposeSource) => string {
  const counts = new Map<string, number>();
  return ({ fence, manifest }) => {
    const hash = createHash('sha256').update(`${fence}\n${manifest}`).digest('hex').slice(0, 10);
    let count = counts.get(hash) ?? 0;
    while (blocksOf(doc).has(`${hash}-${count}`)) count++;
    counts.set(hash, count + 1);
    return `${hash}-${count}`;
  };
}

/** The keys that every manifest has say nothing about which block it is. */
function composeLikeness(fence: string, manifest: string): Likeness {
  const text = manifest.replace(/^[ \t]*(?:- )?(?:(?:name|type):.*|\w+:)/gm, '');
  return { type: 'compose', content: `${fence}\n${manifest}`, text };
}

function oldLikeness(element: Y.XmlElement, source: string): Likeness {
  const fenced = element.nodeName === 'compose' ? readFence(source) : undefined;
  if (fenced) return composeLikeness(fenced.fence, splitManaged(fenced.body).source);
  return { type: element.nodeName, content: toLf(source), text: source };
}

function newLikeness(block: ParsedBlock): Likeness {
  if (block.compose) return composeLikeness(block.compose.fence, block.compose.manifest);
  return { type: block.node.type, content: toLf(block.source), text: block.source };
}

/**
 * Edits the tree, which is written as `old`, until it is `next`, and returns each block's index in it.
 * A block that stays is changed in place, so that what others type into it meanwhile survives.
 */
export function applyBlocks(doc: Y.Doc, old: KeyedBlock[], next: ParsedBlock[]): number[] {
  const tree = treeOf(doc);
  const all = elementsOf(tree);
  const elements = old.map(({ index }) => all[index] as Y.XmlElement);
  const before = old.map(({ source }, place) => oldLikeness(elements[place] as Y.XmlElement, source));
  const after = next.map(newLikeness);
  const matches = matchBlocks(before, after);
  const [staying, ids, mint] = [inOrder(matches), elements.map(composeId), idMinter(doc)];

  const leaving = new Set<unknown>(elements.filter((_, place) => !staying.has(place)));
  for (const [index, child] of [...tree.toArray().entries()].reverse())
    if (leaving.has(child)) tree.delete(index);

  let above: Y.XmlElement | null = null;
  const placed = next.map((block, place) => {
    const match = matches[place] ?? -1;
    const unchanged = before[match]?.content === after[place]?.content;
    const stays = staying.has(match);
    const element = stays ? (elements[match] as Y.XmlElement) : new Y.XmlElement(after[place]?.type);
    if (!stays) tree.insertAfter(above, [element]);
    above = element;
    if (!block.compose) {
      // A reference link changes with its definition, which is another block.
      if (!stays || !unchanged || block.source.includes(']')) updateElement(doc, element, block.node);
      return element;
    }
    const id = ids[match] ?? mint(block.compose);
    if (!stays) element.setAttribute('id', id);
    if (unchanged) return element;
    const content = splitBlock(block.compose.fence, block.compose.manifest);
    if (blockContent(doc, id)) setBlock(doc, id, content);
    else createBlock(doc, content, id);
    return element;
  });
  // Otherwise every tab would add an empty paragraph of its own.
  if (tree.length === 0) tree.insert(0, [new Y.XmlElement('paragraph')]);
  const indexes = new Map(elementsOf(tree).map((element, index) => [element, index]));
  return placed.map((element) => indexes.get(element) as number);
}
