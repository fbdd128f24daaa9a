import { nanoid } from 'nanoid';
import * as Y from 'yjs';
import { blocksOf, blockText, type ComposeFence } from './layout';
import { toLf } from './line-ends';

/** A compose block's text at one moment. */
export interface BlockContent {
  fence: ComposeFence;
  settings: string;
  script: string;
}

export function blockContent(doc: Y.Doc, id: string): BlockContent | undefined {
  const text = blockText(doc, id);
  // Any editor can put anything into the map, and one bad entry must not stop a page from being saved.
  if (!(text?.settings instanceof Y.Text && text.script instanceof Y.Text)) return undefined;
  return { fence: text.fence, settings: text.settings.toString(), script: text.script.toString() };
}

/** Adds a block's text and returns the id for its node. Call it before inserting the node. */
export function createBlock(doc: Y.Doc, content: BlockContent, id: string = nanoid(12)): string {
  const fields = new Y.Map<unknown>([
    ['fence', content.fence],
    ['settings', new Y.Text(toLf(content.settings))],
    ['script', new Y.Text(toLf(content.script))],
  ]);
  blocksOf(doc).set(id, fields);
  return id;
}

/** Copies a block's text under a new id, which has no runs. */
export function duplicateBlock(doc: Y.Doc, id: string): string | undefined {
  const content = blockContent(doc, id);
  return content && createBlock(doc, content);
}
