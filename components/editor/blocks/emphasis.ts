import { markInputRule } from '@tiptap/core';
import { schemaMark } from './from-schema';

/** As in Markdown, a marker that faces a space is text. The stock rules would eat the stars of "2 * 3 * 4". */
function withMarkers(name: string, markers: string[]) {
  return schemaMark(name).extend({
    addInputRules() {
      return markers.map((marker) => {
        const edge = `[${marker[0]}]{${marker.length}}`;
        const find = new RegExp(`(?:^|\\s)(${edge}((?!\\s)[^${marker[0]}]+(?<!\\s))${edge})$`);
        return markInputRule({ find, type: this.type });
      });
    },
  });
}

export const Bold = withMarkers('bold', ['**', '__']);
export const Italic = withMarkers('italic', ['*', '_']);
