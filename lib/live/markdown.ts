import type * as Y from 'yjs';
import { joinManaged } from '@/lib/manifest/managed';
import { joinBlock, splitBlock } from '@/lib/manifest/script-block';
import { writeFence } from '@/lib/workpage/fence';
import { setFrontMatter } from '@/lib/workpage/front-matter';
import { attribute, type PageNode } from '@/lib/workpage/mapping';
import { pageText, parsePage } from '@/lib/workpage/parse-page';
import { printPage } from '@/lib/workpage/print-page';
import { writeBlock } from '@/lib/workpage/write';
import { blockContent, createBlock } from './blocks';
import { frontMatterOf } from './front-matter';
import { treeOf } from './layout';
import { elementsOf, readNode } from './tree';

/** The nodes for pasted Markdown. Each compose block gets a new id, and leaves its outputs behind. */
export function nodesFromMarkdown(doc: Y.Doc, markdown: string): PageNode[] {
  // The blank line keeps front matter, which means nothing in the middle of a page, from being dropped.
  return parsePage(`\n${markdown}`).blocks.map((block) =>
    block.compose
      ? {
          type: 'compose',
          attrs: { id: createBlock(doc, splitBlock(block.compose.fence, block.compose.manifest)) },
        }
      : block.node,
  );
}

function sourceOf(doc: Y.Doc, node: PageNode): string {
  if (node.type !== 'compose') return writeBlock(node);
  const content = blockContent(doc, attribute(node, 'id'));
  return content ? writeFence(content.fence, joinManaged(joinBlock(content), null)) : '';
}

/** The Markdown of some top-level nodes, for the clipboard. */
export function markdownOfNodes(doc: Y.Doc, nodes: PageNode[]): string {
  const items = nodes.map((node) => ({ key: '', source: () => sourceOf(doc, node), node: () => node }));
  return pageText(printPage({ head: '', blocks: [], tail: '', lineEnd: '\n' }, items));
}

/** A tab's whole copy of a page, printed afresh. Only the server knows the stored spelling and the outputs. */
export function markdownOfPage(doc: Y.Doc): string {
  return setFrontMatter(
    markdownOfNodes(doc, elementsOf(treeOf(doc)).map(readNode)),
    frontMatterOf(doc).toJSON(),
  );
}
