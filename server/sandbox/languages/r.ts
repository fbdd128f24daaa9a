import { realpathSync } from 'node:fs';
import { requireProgram } from '../programs';
import type { Driver } from './types';

/** R refuses to parse a text that holds a bare mark of writing direction. */
const UNPRINTED = /[\n\r\u202A-\u202E\u2066-\u2069]/g;
const escaped = (character: string): string => `\\u{${character.charCodeAt(0).toString(16)}}`;

/** The request is written in R, so that scripts without state need no JSON package. */
function literal(value: unknown): string {
  if (value === undefined || value === null) return 'NULL';
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value === 'string') return `"${value.replace(/["\\]/g, '\\$&').replace(UNPRINTED, escaped)}"`;
  if (typeof value !== 'object') return String(value);
  return `list(${Object.entries(value).map(([name, item]) => `${literal(name)} = ${literal(item)}`)})`;
}

export const r: Driver = {
  argv: ({ view, mark }) => [
    realpathSync(requireProgram('Rscript')),
    '--no-init-file',
    `${view.drivers}/r/start.R`,
    view.job,
    mark,
    `${view.drivers}/r`,
  ],

  begin(box, { code, state, params, onResult }, env) {
    box.send(`${literal({ code, state, params, env, rich: Boolean(onResult) })}\n`);
    box.endInput();
  },
};
