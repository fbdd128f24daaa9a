import type { Options } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { mathFromMarkdown } from 'mdast-util-math';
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

/** GitHub-flavoured Markdown with maths. */
export const dialect: Options = {
  extensions: [gfm(), mathBesidePrices()],
  mdastExtensions: [gfmFromMarkdown(), mathFromMarkdown()],
};
