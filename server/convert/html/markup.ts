import type { Nodes } from 'hast';
import { raw } from 'hast-util-raw';
import { defaultSchema, type Schema, sanitize } from 'hast-util-sanitize';
import { toHtml } from 'hast-util-to-html';
import { common, createLowlight } from 'lowlight';

const lowlight = createLowlight(common);

/** GitHub's rules, with the addresses that pictures have here. Ids can clobber nothing where no script runs. */
const schema: Schema = {
  ...defaultSchema,
  clobber: [],
  strip: ['script', 'style', 'title', 'noscript'],
  protocols: { ...defaultSchema.protocols, href: ['http', 'https', 'mailto', 'tel'], src: [] },
  tagNames: [
    ...(defaultSchema.tagNames ?? []).filter((name) => name !== 'source'),
    ...['caption', 'figure', 'figcaption', 'mark', 'small', 'u'],
  ],
};

/** Parses a tree's raw HTML, and leaves only what is text and structure. */
export function cleaned(tree: Nodes): Nodes {
  return sanitize(raw(tree), schema);
}

export function escaped(value: string): string {
  return value.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** An element around HTML that is safe already, or nothing when there is none. */
export function tag(name: string, html: string | undefined, className?: string): string {
  return html ? `<${name}${className ? ` class="${className}"` : ''}>${html}</${name}>` : '';
}

export function codeHtml(code: string, language = ''): string {
  const html = lowlight.registered(language) ? toHtml(lowlight.highlight(language, code)) : escaped(code);
  return tag('pre', tag('code', html), 'code');
}
