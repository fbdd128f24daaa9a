import * as Y from 'yjs';
import type { PageNode } from '@/lib/workpage/mapping';
import { blocksOf, treeOf } from './layout';
import { movesOf } from './moves';

interface TextRun {
  insert: unknown;
  attributes?: Record<string, Record<string, unknown>>;
}

/** Sorted, so that equal nodes give equal JSON in every copy of a document. */
function sortedEntries<Value>(record: Record<string, Value>): [string, Value][] {
  return Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
}

function readChild(child: unknown): PageNode[] {
  if (child instanceof Y.XmlElement) return [readNode(child)];
  if (!(child instanceof Y.XmlText)) return [];
  return child.toDelta().map(({ insert, attributes = {} }: TextRun) => ({
    type: 'text',
    text: typeof insert === 'string' ? insert : '',
    marks: sortedEntries(attributes).map(([type, attrs]) => ({ type, attrs })),
  }));
}

/** The node that an element of the tree stands for. Unlike the editor's reading, this never changes the tree. */
export function readNode(element: Y.XmlElement): PageNode {
  return {
    type: element.nodeName,
    attrs: Object.fromEntries(sortedEntries(element.getAttributes())),
    content: element.toArray().flatMap(readChild),
  };
}

export function elementsOf(parent: Y.XmlFragment): Y.XmlElement[] {
  return parent.toArray().filter((child) => child instanceof Y.XmlElement);
}

/** The block id of a compose node. */
export function composeId(child: unknown): string | undefined {
  return child instanceof Y.XmlElement && child.nodeName === 'compose' ? child.getAttribute('id') : undefined;
}

/** Removes the text of compose blocks that are no longer on the page, after which undo cannot bring them back. */
export function dropDeletedBlocks(doc: Y.Doc): void {
  const [blocks, onPage] = [blocksOf(doc), new Set(treeOf(doc).toArray().map(composeId))];
  doc.transact(() => {
    movesOf(doc).clear();
    for (const id of [...blocks.keys()]) if (!onPage.has(id)) blocks.delete(id);
  });
}

export function lastBlockId(doc: Y.Doc): string | undefined {
  return elementsOf(treeOf(doc)).map(composeId).findLast(Boolean);
}
