import type * as Y from 'yjs';
import { joinBlock, splitBlock } from '@/lib/manifest/script-block';
import { type BlockContent, blockContent } from './blocks';
import { blocksOf, blockText } from './layout';
import { setText } from './set-text';

/** Changes a block's text in place. It keeps its id, and so its runs. */
export function setBlock(doc: Y.Doc, id: string, content: BlockContent, origin?: unknown): void {
  const text = blockText(doc, id);
  if (!text) return;
  doc.transact(() => {
    if (text.fence !== content.fence) blocksOf(doc).get(id)?.set('fence', content.fence);
    setText(text.settings, content.settings);
    setText(text.script, content.script);
  }, origin);
}

/** Turns a script block into a full compose block with the same manifest. */
export function convertToCompose(doc: Y.Doc, id: string, origin?: unknown): void {
  const content = blockContent(doc, id);
  if (content) setBlock(doc, id, splitBlock('vance-compose', joinBlock(content)), origin);
}
