import type * as Y from 'yjs';
import { frontMatterOf } from '@/lib/live/front-matter';
import { blocksOf, treeOf } from '@/lib/live/layout';
import { lineEndOf, withLineEnd } from '@/lib/live/line-ends';
import { composeId, elementsOf, readNode } from '@/lib/live/tree';
import { joinManaged } from '@/lib/manifest/managed';
import { writeFence } from '@/lib/workpage/fence';
import { readFrontMatter, setFrontMatter } from '@/lib/workpage/front-matter';
import { type Page, pageText, parsePage } from '@/lib/workpage/parse-page';
import { type Item, type KeyedBlock, printPage } from '@/lib/workpage/print-page';
import { writeBlock } from '@/lib/workpage/write';
import { applyBlocks } from './apply-blocks';
import { type Content, changeManaged, sameJson } from './content';
import { PageBlocks } from './page-blocks';
import type { LiveBlock, Managed } from './types';

/** Cuts the stored text back into blocks, so that opening a page needs no parsing. */
interface Memo {
  head: number;
  blocks: [index: number, gap: number, source: number][];
  manifests: [id: string, manifest: string][];
}

function changedFields(before: Record<string, unknown>, after: Record<string, unknown>): [string, unknown][] {
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    sameJson(before[key], after[key]) ? [] : [[key, after[key]]],
  );
}

export class PageContent implements Content {
  readonly managed = new Map<string, Managed>();
  private readonly compose: PageBlocks;
  private readonly keys = new WeakMap<object, string>();
  /** The text as last printed, and the fields of its front matter. */
  private page: Page<KeyedBlock> = { head: '', blocks: [], tail: '', lineEnd: '\n' };
  private fields: Record<string, unknown> = {};
  /** Sources as they were read in, by key or block id, so that an edit that is undone leaves no trace. */
  private originals = new Map<string, string>();

  constructor(private readonly doc: Y.Doc) {
    const tree = treeOf(doc);
    this.compose = new PageBlocks(doc);
    tree.observeDeep((events) => {
      for (const event of events) {
        let top: Y.AbstractType<unknown> | null = event.target;
        while (top?.parent && top.parent !== tree) top = top.parent;
        if (top) this.keys.delete(top);
      }
    });
  }

  private keyOf(element: Y.XmlElement): string {
    const id = composeId(element);
    if (id !== undefined) return `${id}${this.compose.get(id)?.key}${JSON.stringify(this.managed.get(id))}`;
    const key = this.keys.get(element) ?? JSON.stringify(readNode(element));
    this.keys.set(element, key);
    return key;
  }

  private itemOf(element: Y.XmlElement): Item {
    const [key, id, { lineEnd }] = [this.keyOf(element), composeId(element), this.page];
    const node = () => readNode(element);
    if (id === undefined) {
      return { key, node, source: () => this.originals.get(key) ?? withLineEnd(writeBlock(node()), lineEnd) };
    }
    const source = () => {
      const block = this.compose.get(id);
      if (!block) return '';
      const body = joinManaged(block.manifest, this.managed.get(id) ?? null);
      return writeFence(block.content.fence, body, this.originals.get(id), lineEnd);
    };
    return { key, source };
  }

  print() {
    this.page = printPage(
      this.page,
      elementsOf(treeOf(this.doc)).map((element) => this.itemOf(element)),
    );
    const fields = frontMatterOf(this.doc).toJSON();
    const body = pageText(this.page);
    const changes = changedFields(this.fields, fields);
    const text =
      changes.length > 0 ? setFrontMatter(body, Object.fromEntries(changes), this.page.lineEnd) : body;
    if (text !== body) this.page.head = text.slice(0, this.page.head.length + text.length - body.length);
    this.fields = fields;
    const memo: Memo = {
      head: this.page.head.length,
      blocks: this.page.blocks.map(({ index, gap, source }) => [index, gap.length, source.length]),
      manifests: this.blocks().map(({ id, source }) => [id, source]),
    };
    return { text, memo };
  }

  restore(text: string, memo: unknown): void {
    const { head, blocks, manifests } = memo as Memo;
    for (const [id, manifest] of manifests) this.compose.setOriginal(id, manifest);
    let at = 0;
    const take = (length: number) => {
      at += length;
      return text.slice(at - length, at);
    };
    this.remember({
      head: take(head),
      blocks: blocks.map(([index, gap, source]) => ({ index, gap: take(gap), source: take(source) })),
      tail: text.slice(at),
      lineEnd: lineEndOf(text),
    });
  }

  apply(text: string): void {
    const page = parsePage(text);
    const fields = frontMatterOf(this.doc);
    const changes = changedFields(this.fields, readFrontMatter(text));
    const indexes = this.doc.transact(() => {
      for (const [key, value] of changes) value === undefined ? fields.delete(key) : fields.set(key, value);
      return applyBlocks(this.doc, this.page.blocks, page.blocks);
    });
    const elements = elementsOf(treeOf(this.doc));
    const blocks = page.blocks.map(({ gap, source, compose }, place) => {
      const index = indexes[place] as number;
      const id = composeId(elements[index]);
      if (compose && id !== undefined) {
        this.compose.setOriginal(id, compose.manifest);
        changeManaged(this, new Map([[id, compose.managed]]));
      }
      return { index, gap, source };
    });
    this.remember({ ...page, blocks });
  }

  /** Notes that the document, as it is now, is written as `page`. */
  private remember(page: Page<Omit<KeyedBlock, 'key'>>): void {
    const elements = elementsOf(treeOf(this.doc));
    this.originals = new Map();
    const blocks = page.blocks.map((block) => {
      const element = elements[block.index] as Y.XmlElement;
      const key = this.keyOf(element);
      this.originals.set(composeId(element) ?? key, block.source);
      return { ...block, key };
    });
    this.page = { ...page, blocks };
    this.fields = frontMatterOf(this.doc).toJSON();
  }

  adopt(other: this): void {
    [this.page, this.fields, this.originals] = [other.page, other.fields, other.originals];
    this.compose.adopt(other.compose);
  }

  blocks(): LiveBlock[] {
    return this.compose.ids().flatMap((id) => {
      const block = this.compose.get(id);
      return block
        ? { id, fence: block.content.fence, source: block.manifest, managed: this.managed.get(id) ?? null }
        : [];
    });
  }

  /** A deleted block keeps its text, since undo may bring it back: a run that ends meanwhile must be noted. */
  hasBlock(id: string): boolean {
    return blocksOf(this.doc).has(id);
  }
}
