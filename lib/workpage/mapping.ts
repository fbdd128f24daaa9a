import type { AnyExtension } from '@tiptap/core';
import type { PhrasingContent, RootContent } from 'mdast';

export interface PageMark {
  type: string;
  attrs?: Record<string, unknown>;
}

/** A node of the editor's schema, as ProseMirror writes it in JSON. */
export interface PageNode extends PageMark {
  content?: PageNode[];
  text?: string;
  marks?: PageMark[];
}

/** What a mapping may ask of the parser. It is handed in, so that the schema loads without the parser. */
export interface Reader {
  /** Never empty: a container without blocks gets an empty paragraph. */
  blocks(nodes: RootContent[]): PageNode[];
  inline(nodes: PhrasingContent[]): PageNode[];
  markdown(text: string): PageNode[];
  source(node: RootContent): string;
  /** The text fields of a fence's YAML; undefined when it holds anything else, which an edit would lose. */
  fields<Key extends string>(yaml: string, keys: Key[]): Partial<Record<Key, string>> | undefined;
  /** Where a reference link or image points. */
  definition(identifier: string): { url: string; title?: string | null | undefined } | undefined;
}

export interface Writer {
  blocks(nodes: PageNode[] | undefined): RootContent[];
  inline(nodes: PageNode[] | undefined): PhrasingContent[];
  markdown(nodes: PageNode[] | undefined): string;
  /** A fence whose body is these fields as YAML, less the empty ones. */
  fence(language: string, fields: Record<string, string>): RootContent;
}

/** One node or small family: its place in the schema, and its way from and to Markdown. */
export interface Mapping {
  extensions: AnyExtension[];
  /** By mdast type. Undefined passes the node to the next mapping, and in the end it is kept raw. */
  read?: {
    [Type in RootContent['type']]?: (
      node: Extract<RootContent, { type: Type }>,
      reader: Reader,
    ) => PageNode | PageNode[] | undefined;
  };
  /** By node name. Undefined prints nothing. */
  write?: Record<string, (node: PageNode, writer: Writer) => RootContent | undefined>;
}

export function attribute(node: PageMark, name: string): string {
  const value = node.attrs?.[name];
  return typeof value === 'string' ? value : '';
}

export function plainText(node: PageNode): string {
  return node.text ?? node.content?.map(plainText).join('') ?? '';
}

/** ProseMirror has no empty text nodes. */
export function textContent(text: string): PageNode[] {
  return text ? [{ type: 'text', text }] : [];
}
