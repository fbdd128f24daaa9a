import type { PhrasingContent, RootContent } from 'mdast';
import type { Options } from 'mdast-util-to-markdown';
import { stringify } from 'yaml';
import { type PageNode, plainText, type Writer } from './mapping';
import { mappings } from './schema';
import { printTree } from './syntax';
import { writeInline } from './write-inline';

const writers = new Map(mappings.flatMap((mapping) => Object.entries(mapping.write ?? {})));

/** A node that is not in the schema can only come from a broken client. Its text is kept. */
function write(node: PageNode): RootContent | undefined {
  const known = writers.get(node.type);
  if (known) return known(node, writer);
  const text = plainText(node);
  return text ? { type: 'paragraph', children: [{ type: 'text', value: text }] } : undefined;
}

const writer: Writer = {
  blocks: (nodes = []) => nodes.flatMap((node) => write(node) ?? []),
  inline: (nodes = []) => writeInline(nodes, (node) => write(node) as PhrasingContent | undefined),
  markdown: (nodes) => printTree(writer.blocks(nodes)),
  fence: (lang, fields) => {
    const filled = Object.entries(fields).filter(([, value]) => value);
    const yaml = stringify(Object.fromEntries(filled), { lineWidth: 0, blockQuote: 'literal' });
    return { type: 'code', lang, value: filled.length > 0 ? yaml.slice(0, -1) : '' };
  },
};

/** The Markdown of one top-level node, with LF line ends and none at its end. Empty for an empty paragraph. */
export function writeBlock(node: PageNode, style?: Options): string {
  const markdown = printTree(writer.blocks([node]), style);
  // A compose fence typed into a raw block must not bring a managed block with it.
  return /^ {0,3}(?:`{3,}|~{3,})\s*vance-compose/m.test(markdown)
    ? markdown.replace(/^( {0,3})(\$(?:output|run)):/gm, '$1"$2":')
    : markdown;
}
