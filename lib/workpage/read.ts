import type { Definition, Nodes, RootContent } from 'mdast';
import { limits } from '@/lib/limits';
import { toLf } from '@/lib/live/line-ends';
import { readMapping } from '@/lib/manifest/read-mapping';
import { type PageNode, type Reader, textContent } from './mapping';
import { mappings } from './schema';
import { printTree } from './syntax';
import { type TopBlock, topBlocks } from './top-blocks';

type Read = (node: RootContent, reader: Reader) => PageNode | PageNode[] | undefined;

class TooDeep extends Error {}

function rawBlock(source: string): PageNode {
  return { type: 'rawBlock', content: textContent(source) };
}

function readFields<Key extends string>(yaml: string, keys: Key[]) {
  const fields = readMapping(yaml, 'failsafe');
  const known = Object.entries(fields ?? {}).every(
    ([key, value]) => keys.includes(key as Key) && typeof value === 'string',
  );
  return known ? (fields as Partial<Record<Key, string>> | undefined) : undefined;
}

function definitionsIn(blocks: TopBlock[]): Map<string, Definition> {
  const definitions = new Map<string, Definition>();
  const pending: Nodes[] = blocks.map((block) => block.node).reverse();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'definition' && !definitions.has(node.identifier))
      definitions.set(node.identifier, node);
    if ('children' in node) for (const child of node.children.toReversed()) pending.push(child);
  }
  return definitions;
}

/** Gives the function that turns a top-level block of this Markdown, which has LF line ends, into its node. */
export function blockReader(
  markdown: string,
  blocks: TopBlock[],
  outerDepth = 0,
): (block: TopBlock) => PageNode {
  let definitions: Map<string, Definition> | undefined;
  let [depth, offset] = [outerDepth, 0];

  function read(node: RootContent): PageNode | PageNode[] | undefined {
    if (++depth > limits.pageNesting) throw new TooDeep();
    let result: ReturnType<Read>;
    for (const mapping of mappings)
      result ??= (mapping.read?.[node.type] as Read | undefined)?.(node, reader);
    depth--;
    return result;
  }

  // A nested node's source has the markers of its list or quote on every line but the first.
  function nestedSource(node: RootContent): string {
    const source = reader.source(node);
    return node.type === 'html' ? node.value : source.includes('\n') ? printTree([node]) : source;
  }

  const reader: Reader = {
    blocks: (nodes) =>
      nodes.length === 0
        ? [{ type: 'paragraph' }]
        : nodes.flatMap((node) => read(node) ?? rawBlock(nestedSource(node))),
    inline: (nodes) =>
      nodes.flatMap((node) => read(node) ?? { type: 'rawInline', attrs: { source: nestedSource(node) } }),
    markdown: (text) => {
      const inner = topBlocks(toLf(text));
      return inner.length === 0 ? [{ type: 'paragraph' }] : inner.map(blockReader(toLf(text), inner, depth));
    },
    source: ({ position }) =>
      markdown.slice(offset + (position?.start.offset ?? 0), offset + (position?.end.offset ?? 0)),
    fields: readFields,
    definition: (identifier) => {
      definitions ??= definitionsIn(blocks);
      return definitions.get(identifier);
    },
  };

  return (block) => {
    [depth, offset] = [outerDepth, block.offset];
    try {
      const node = block.node.type === 'html' ? undefined : (read(block.node) as PageNode | undefined);
      if (node) return node;
    } catch (error) {
      if (!(error instanceof TooDeep)) throw error;
    }
    return rawBlock(markdown.slice(block.start, block.end));
  };
}
