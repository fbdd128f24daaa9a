import type { Root, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { mathToMarkdown } from 'mdast-util-math';
import { type Options as Style, toMarkdown } from 'mdast-util-to-markdown';
import { dialect } from './dialect';

export function parseTree(markdown: string): Root {
  return fromMarkdown(markdown, dialect);
}

const houseStyle: Style = {
  bullet: '-',
  rule: '-',
  // Unpadded, so that editing a cell changes one line.
  extensions: [gfmToMarkdown({ tablePipeAlign: false }), mathToMarkdown()],
};

/** The Markdown of these blocks, without a line end after the last. */
export function printTree(children: RootContent[], style?: Style): string {
  return toMarkdown({ type: 'root', children }, { ...houseStyle, ...style }).replace(/\n$/, '');
}
