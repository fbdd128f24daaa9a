import type * as Y from 'yjs';
import { type BlockContent, blockContent } from '@/lib/live/blocks';
import { blocksOf, treeOf } from '@/lib/live/layout';
import { composeId, elementsOf } from '@/lib/live/tree';
import { joinBlock } from '@/lib/manifest/script-block';
import { isComposeFence } from '@/lib/manifest/script-kinds';
import { keepFreeOfDoubles } from './doubles';

/** A compose block's text, and the manifest that it makes. */
export interface Spelled {
  content: BlockContent;
  /** Equal for equal content. */
  key: string;
  manifest: string;
}

/** Keeps a page's compose blocks at hand, so that asking for them costs nothing while they do not change. */
export class PageBlocks {
  /** How each block was written when it was read in. It holds again when an edit is undone. */
  originals = new Map<string, Spelled>();
  private readonly current = new Map<string, Spelled>();
  private order: string[] | undefined;

  constructor(private readonly doc: Y.Doc) {
    const [tree, blocks] = [treeOf(doc), blocksOf(doc)];
    blocks.observeDeep((events) => {
      for (const event of events) {
        const ids = event.target === blocks ? event.keys.keys() : [String(event.path[0])];
        for (const id of ids) this.current.delete(id);
      }
    });
    tree.observeDeep((events) => {
      if (!events.some(({ target }) => target === tree || composeId(target) !== undefined)) return;
      this.order = undefined;
    });
    keepFreeOfDoubles(doc);
  }

  ids(): string[] {
    this.order ??= elementsOf(treeOf(this.doc)).flatMap((element) => composeId(element) ?? []);
    return this.order;
  }

  get(id: string): Spelled | undefined {
    const known = this.current.get(id);
    if (known) return known;
    const content = blockContent(this.doc, id);
    if (!content || !isComposeFence(content.fence)) return undefined;
    const [key, original] = [JSON.stringify(content), this.originals.get(id)];
    const spelled = original?.key === key ? original : { content, key, manifest: joinBlock(content) };
    this.current.set(id, spelled);
    return spelled;
  }

  /** Notes that the block's present text is written as `manifest`. */
  setOriginal(id: string, manifest: string): void {
    const content = blockContent(this.doc, id);
    if (content) this.originals.set(id, { content, key: JSON.stringify(content), manifest });
    this.current.delete(id);
  }

  adopt(other: PageBlocks): void {
    this.originals = other.originals;
    this.current.clear();
  }
}
