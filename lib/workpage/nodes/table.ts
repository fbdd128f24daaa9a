import { Table, TableCell, TableHeader, TableRow } from '@tiptap/extension-table';
import type { AlignType, TableCell as MdastCell } from 'mdast';
import { attribute, type Mapping, type PageNode, type Writer } from '../mapping';

/** A cell is one line of Markdown, so it holds no lists or code blocks. */
const content = 'paragraph+';

const lineBreak: PageNode = { type: 'rawInline', attrs: { source: '<br>' } };

function fromCellLine(node: PageNode): PageNode {
  return node.type === 'rawInline' && /^<br ?\/?>$/i.test(attribute(node, 'source'))
    ? { type: 'hardBreak' }
    : node;
}

/** The printer escapes the pipes of text and code, but passes maths and raw syntax through. */
function toCellLine(node: PageNode): PageNode {
  const replace = (name: string, pipe: string) => ({
    ...node,
    attrs: {
      [name]: attribute(node, name)
        .replace(/(?<!\\)\|/g, pipe)
        .replaceAll('\n', ' '),
    },
  });
  if (node.type === 'hardBreak') return lineBreak;
  if (node.type === 'inlineMath') return replace('latex', '\\vert ');
  if (node.type === 'rawInline') return replace('source', '\\|');
  // Code in a cell has no way to spell a backslash before a pipe. Plain text has.
  const dropped = node.text?.includes('\\|') ? ['lineWrap', 'code'] : ['lineWrap'];
  return { ...node, marks: node.marks?.filter(({ type }) => !dropped.includes(type)) ?? [] };
}

function writeCells(cell: PageNode, writer: Writer): MdastCell[] {
  const line = (cell.content ?? []).flatMap((paragraph, index) => [
    ...(index > 0 ? [lineBreak] : []),
    ...(paragraph.content ?? []).map(toCellLine),
  ]);
  // Markdown has no merged cells, which a pasted table may bring. HTML allows no wider span than this.
  const span = Math.min(Number(cell.attrs?.colspan) || 1, 1000);
  return Array.from({ length: span }, (_, index) => ({
    type: 'tableCell',
    children: index === 0 ? writer.inline(line) : [],
  }));
}

export const table: Mapping = {
  extensions: [Table, TableRow, TableHeader.extend({ content }), TableCell.extend({ content })],
  read: {
    table: (node, reader) => {
      const width = node.children.reduce((most, row) => Math.max(most, row.children.length), 0);
      const rows = node.children.map((row, index) => ({
        type: 'tableRow',
        content: Array.from({ length: width }, (_, column) => ({
          type: index === 0 ? 'tableHeader' : 'tableCell',
          attrs: { align: node.align?.[column] ?? null },
          content: [
            {
              type: 'paragraph',
              content: reader.inline(row.children[column]?.children ?? []).map(fromCellLine),
            },
          ],
        })),
      }));
      return { type: 'table', content: rows };
    },
  },
  write: {
    table: (node, writer) => {
      const rows = (node.content ?? []).map((row) => row.content ?? []).filter((cells) => cells.length > 0);
      if (!rows[0]) return undefined;
      return {
        type: 'table',
        align: rows[0].map((cell) => (attribute(cell, 'align') || null) as AlignType),
        children: rows.map((cells) => ({
          type: 'tableRow',
          children: cells.flatMap((cell) => writeCells(cell, writer)),
        })),
      };
    },
  },
};
