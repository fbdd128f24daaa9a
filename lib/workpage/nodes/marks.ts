import { Mark } from '@tiptap/core';
import { Bold } from '@tiptap/extension-bold';
import { Code } from '@tiptap/extension-code';
import { Italic } from '@tiptap/extension-italic';
import { Link } from '@tiptap/extension-link';
import { Strike } from '@tiptap/extension-strike';
import { type Mapping, type PageMark, type PageNode, textContent } from '../mapping';

/**
 * Marks a space that is a line end in the Markdown. Wrapped text so flows like any other, and keeps its
 * lines when it is edited.
 */
const LineWrap = Mark.create({
  name: 'lineWrap',
  inclusive: false,
  keepOnSplit: false,
  parseHTML: () => [{ tag: 'span[data-line-wrap]' }],
  renderHTML: () => ['span', { 'data-line-wrap': '' }, 0],
});

function marked(nodes: PageNode[], mark: PageMark): PageNode[] {
  return nodes.map((node) => {
    // Yjs keeps marks on text only, so a linked image holds its link itself.
    if (node.type === 'image' && mark.type === 'link') {
      return { ...node, attrs: { ...node.attrs, href: mark.attrs?.href } };
    }
    if (node.type !== 'text' || node.marks?.some(({ type }) => type === mark.type)) return node;
    return { ...node, marks: [mark, ...(node.marks ?? [])] };
  });
}

function linked(nodes: PageNode[], target?: { url: string; title?: string | null | undefined }) {
  if (!target || nodes.length === 0) return undefined;
  return marked(nodes, { type: 'link', attrs: { href: target.url, title: target.title ?? null } });
}

const lineEnd: PageNode = { type: 'text', text: ' ', marks: [{ type: 'lineWrap' }] };

/** Marks are printed by ../write-inline.ts, since one may span several nodes. */
export const marks: Mapping = {
  extensions: [
    Link.configure({
      openOnClick: false,
      isAllowedUri: (url, { defaultValidate }) => url.startsWith('vance:') || defaultValidate(url),
    }),
    Bold,
    Italic,
    Strike,
    // Markdown allows code inside a link or emphasis.
    Code.extend({ excludes: 'code' }),
    LineWrap,
  ],
  read: {
    text: (node) =>
      node.value
        .split(/\r\n?|\n/)
        .flatMap((line, index) => (index > 0 ? [lineEnd, ...textContent(line)] : textContent(line))),
    inlineCode: (node) => marked(textContent(node.value.replace(/\r\n?|\n/g, ' ')), { type: 'code' }),
    strong: (node, reader) => marked(reader.inline(node.children), { type: 'bold' }),
    emphasis: (node, reader) => marked(reader.inline(node.children), { type: 'italic' }),
    delete: (node, reader) => marked(reader.inline(node.children), { type: 'strike' }),
    link: (node, reader) => linked(reader.inline(node.children), node),
    linkReference: (node, reader) => linked(reader.inline(node.children), reader.definition(node.identifier)),
  },
};
