import type { Root, RootContent } from 'mdast';
import { fromMarkdown, type Options } from 'mdast-util-from-markdown';
import { gfmFromMarkdown, gfmToMarkdown } from 'mdast-util-gfm';
import { mathFromMarkdown, mathToMarkdown } from 'mdast-util-math';
import { type Options as Style, toMarkdown } from 'mdast-util-to-markdown';
import { gfm } from 'micromark-extension-gfm';
import { math } from 'micromark-extension-math';
import type { Construct, Extension } from 'micromark-util-types';

const DOLLAR = 36;

/** Maths in single dollars has no space inside them and no digit after them, so "$5 or $10" stays text. */
function mathBesidePrices(): Extension {
  const extension = math();
  const inline = extension.text?.[DOLLAR] as Construct;
  const tokenize: Construct['tokenize'] = function (effects, ok, nok) {
    const start = this.now();
    const check: typeof ok = (next) => {
      const source = this.sliceSerialize({ start, end: this.now() });
      const digitFollows = next !== null && next >= 48 && next <= 57;
      const isPrice = !source.startsWith('$$') && (digitFollows || /^\$\s|\s\$$/.test(source));
      return isPrice ? nok(next) : ok(next);
    };
    return inline.tokenize.call(this, effects, check, nok);
  };
  return { ...extension, text: { [DOLLAR]: { ...inline, tokenize } } };
}

const options: Options = {
  extensions: [gfm(), mathBesidePrices()],
  mdastExtensions: [gfmFromMarkdown(), mathFromMarkdown()],
};

/** The syntax tree of a page's dialect: GitHub-flavoured Markdown with maths. */
export function parseTree(markdown: string): Root {
  return fromMarkdown(markdown, options);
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
