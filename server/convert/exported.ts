import type { RootContent } from 'mdast';
import type { TablePage } from '@/lib/kinds/table';
import { toLf } from '@/lib/live/line-ends';
import { parseParams } from '@/lib/params/schema';
import type { ParamValues } from '@/lib/params/types';
import { readFence } from '@/lib/workpage/fence';
import { headOf, readFrontMatter } from '@/lib/workpage/front-matter';
import { type BlockCode, codeOf } from '@/lib/workpage/shown-fences';
import { topBlocks } from '@/lib/workpage/top-blocks';

export interface ShownFile {
  type: 'file';
  name: string;
  title?: string;
  /** `other` can only be downloaded. */
  kind: 'image' | 'html' | 'markdown' | 'chart' | 'tree' | 'text' | 'other';
  mime: string;
  bytes: Uint8Array;
  /** Of a Markdown output, by their addresses as it writes them. */
  pictures?: Map<string, Shown>;
}

/** One thing that stands under a block, or that a page embeds. */
export type Shown =
  | { type: 'text'; text: string; stream?: string }
  | { type: 'error'; title: string; text: string }
  | { type: 'table'; title?: string; page: TablePage }
  | { type: 'note'; text: string }
  | ShownFile;

/** All that an export is made from. */
export interface ExportedPage {
  /** What the page is called in lists. */
  label: string;
  text: string;
  params: ParamValues;
  /** For each compose block. */
  results: Shown[][];
  /** Pictures and embedded documents, by their addresses as the page writes them. */
  files: Map<string, Shown>;
}

export const textOf = ({ bytes }: ShownFile): string => new TextDecoder().decode(bytes);

export function base64Of({ bytes }: ShownFile): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64');
}

export type Part = { node: RootContent; source: string } | { block: BlockCode; results: Shown[] };

/** A page as its heading and its top-level blocks. */
export function partsOf({ label, text, params, results }: ExportedPage) {
  const body = toLf(text.slice(headOf(text).length));
  let count = 0;
  const parts = topBlocks(body).map(({ start, end, node }): Part => {
    const source = body.slice(start, end);
    const fence = readFence(source);
    return fence ? { block: codeOf(fence), results: results[count++] ?? [] } : { node, source };
  });
  const fields = readFrontMatter(text);
  const field = (key: string): string => (typeof fields[key] === 'object' ? '' : String(fields[key] ?? ''));
  const declared = parseParams(fields.params);
  const labels = new Map('params' in declared ? declared.params.map((one) => [one.name, one.label]) : []);
  const hasOwnTitle = parts.some(
    (part) => 'node' in part && part.node.type === 'heading' && part.node.depth === 1,
  );
  const head = {
    title: field('title') || (hasOwnTitle ? '' : label),
    description: field('description'),
    icon: field('icon'),
    params: Object.entries(params).map(([name, value]) => [labels.get(name) ?? name, String(value)] as const),
  };
  return { head, parts };
}
