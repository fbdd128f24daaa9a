import type GithubSlugger from 'github-slugger';
import type { Element, Nodes } from 'hast';
import { toHtml } from 'hast-util-to-html';
import katex from 'katex';
import type { RootContent } from 'mdast';
import { toHast } from 'mdast-util-to-hast';
import { SKIP, visit } from 'unist-util-visit';
import { topBlocks } from '@/lib/workpage/top-blocks';
import { cleaned, codeHtml, escaped, tag } from './markup';

export interface Reading {
  /** The `data:` URL of the picture at an address. */
  picture?(address: string): string | undefined;
  /** Safe HTML for a fence that is more than code. */
  fence?(language: string, body: string): string | undefined;
  headings?: { slugger: GithubSlugger; found: { id: string; text: string; level: number }[] };
}

function textIn(node: Nodes): string {
  if (node.type === 'text') return node.value;
  return 'children' in node ? node.children.map(textIn).join('') : '';
}

function languageOf(code: Element): string {
  return /language-([^,]*)/.exec(String(code.properties.className))?.[1] ?? '';
}

/** MathML needs neither fonts nor styles. */
function formula(tex: string, displayMode: boolean): string {
  return katex.renderToString(tex, { displayMode, output: 'mathml', throwOnError: false, strict: false });
}

function pictureHtml({ properties }: Element, reading: Reading): string {
  const [address, alt] = [String(properties.src ?? ''), escaped(String(properties.alt ?? ''))];
  const source = address.startsWith('data:image/') ? address : reading.picture?.(address);
  if (source) return `<img src="${escaped(source)}" alt="${alt}">`;
  const label = `[Image${alt && `: ${alt}`}]`;
  // Fetching it would tell its host who reads the file.
  return /^https?:/i.test(address)
    ? `<a href="${escaped(address)}">${label}</a>`
    : tag('span', label, 'note');
}

function replacement(element: Element, reading: Reading): string | undefined {
  if (element.tagName === 'img') return pictureHtml(element, reading);
  if (element.tagName === 'code' && languageOf(element) === 'math') return formula(textIn(element), false);
  const [code] = element.children;
  if (element.tagName !== 'pre' || code?.type !== 'element' || code.tagName !== 'code') return undefined;
  const [language, body] = [languageOf(code), textIn(element).replace(/\n$/, '')];
  if (language === 'math') return formula(body, true);
  return reading.fence?.(language, body) ?? codeHtml(body, language);
}

/** Only what is put in after the cleaning is written out as it stands. */
function finished(untrusted: Nodes, reading: Reading): string {
  const tree = cleaned(untrusted);
  visit(tree, 'element', (element, index, parent) => {
    const { tagName, properties } = element;
    if (/^h[1-6]$/.test(tagName) && reading.headings) {
      const text = textIn(element);
      const id = reading.headings.slugger.slug(text);
      properties.id = id;
      reading.headings.found.push({ id, text, level: Number(tagName[1]) });
    }
    // The documents around the page do not come with it.
    if (tagName === 'a' && !/^(#|\w+:)/.test(String(properties.href))) properties.href = undefined;
    if (tagName === 'details') properties.open = true;
    const value = replacement(element, reading);
    if (value === undefined || !parent || index === undefined) return;
    parent.children[index] = { type: 'raw', value };
    return SKIP;
  });
  return toHtml(tree, { allowDangerousHtml: true });
}

export function cleanHtml(html: string): string {
  return finished({ type: 'root', children: [{ type: 'raw', value: html }] }, {});
}

/** In a sentence, one of these would take the rest of the page for its own content. */
const SWALLOWING =
  /<(?=\/?(textarea|title|xmp|plaintext|iframe|noembed|noframes|noscript|template|select)\b)|^<(?=(script|style)\b[^>]*>$)/gi;

export function nodesHtml(children: RootContent[], reading: Reading): string {
  const tree = toHast({ type: 'root', children }, { allowDangerousHtml: true });
  visit(tree, 'raw', (node) => {
    node.value = node.value.replace(SWALLOWING, '&lt;');
  });
  return finished(tree, reading);
}

export function markdownHtml(markdown: string, reading: Reading = {}): string {
  const nodes = topBlocks(markdown).map(({ node }) => node);
  return nodesHtml(nodes, reading);
}
