import type { RootContent } from 'mdast';
import type { TablePage } from '@/lib/kinds/table';
import { toLf } from '@/lib/live/line-ends';
import { splitManaged } from '@/lib/manifest/managed';
import { parseManifest } from '@/lib/manifest/parse';
import { readMapping } from '@/lib/manifest/read-mapping';
import type { Language } from '@/lib/notebook/write-blocks';
import { parseParams } from '@/lib/params/schema';
import type { ParamValues } from '@/lib/params/types';
import { readFence } from '@/lib/workpage/fence';
import { headOf, readFrontMatter } from '@/lib/workpage/front-matter';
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

export interface BlockCode {
  title?: string;
  description?: string;
  hidden: boolean;
  /** A block that is more than one script stands as its YAML. */
  language: Language | 'yaml';
  code: string;
}

function codeOf({ fence, body }: { fence: string; body: string }): BlockCode {
  const { source } = splitManaged(body);
  const whole = { language: 'yaml', code: source.trimEnd() } as const;
  const parsed = parseManifest(source);
  if (!parsed.ok) return { ...whole, hidden: false };
  const { title, description, showSource, tasks } = parsed.manifest;
  // Only a script block shows its code without being told to.
  const hidden = fence === 'vance-compose' ? !showSource : readMapping(source)?.showSource === false;
  const about = { title, description, hidden };
  const [task] = tasks.length === 1 ? tasks : [];
  if (task?.type === 'exec') return { ...about, language: 'bash', code: task.command.trimEnd() };
  const isScript = task?.type === 'python' || task?.type === 'js' || task?.type === 'r';
  return isScript && task.code !== undefined
    ? { ...about, language: task.type, code: task.code.trimEnd() }
    : { ...about, ...whole };
}

export const textOf = ({ bytes }: ShownFile): string => new TextDecoder().decode(bytes);

export function base64Of({ bytes }: ShownFile): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64');
}

/** The text fields of a callout, a toggle or another of the page's own fences. */
export function cardOf(language: string, body: string): Record<string, string | undefined> | undefined {
  const fields = language.startsWith('vance-') ? readMapping(body, 'failsafe') : undefined;
  return fields && Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, String(value)]));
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
