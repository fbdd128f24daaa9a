import type { Attributes } from '@tiptap/core';
import { BulletList, ListItem, OrderedList, TaskItem, TaskList } from '@tiptap/extension-list';
import type { BlockContent, List, ListItem as MdastItem, RootContent } from 'mdast';
import type { Mapping, PageNode, Reader, Writer } from '../mapping';

/** Whether blank lines stand between the items in the Markdown. */
const spread: Attributes = { spread: { default: false, rendered: false } };

/** Markdown lets any list mix plain items and to-dos. */
const content = '(listItem | taskItem)+';

function readItem(item: MdastItem, reader: Reader): PageNode {
  const [first, ...rest] = item.children;
  // GFM has no empty to-do, but every to-do starts as one.
  const box =
    first?.type === 'paragraph' && item.checked === null && /^\[([ xX])\]$/.exec(reader.source(first));
  const checked = box ? box[1] !== ' ' : item.checked;
  const blocks = box
    ? [{ type: 'paragraph' }, ...(rest.length > 0 ? reader.blocks(rest) : [])]
    : reader.blocks(item.children);
  if (blocks[0]?.type !== 'paragraph') blocks.unshift({ type: 'paragraph' });
  return typeof checked === 'boolean'
    ? { type: 'taskItem', attrs: { checked }, content: blocks }
    : { type: 'listItem', content: blocks };
}

/** Whether `next` starts a block of its own on the line right below `previous`. */
function followsTightly(previous: RootContent, next: RootContent): boolean {
  if (previous.type === 'code' || previous.type === 'heading') return true;
  if (next.type === 'code') return previous.type !== 'html';
  if (previous.type !== 'paragraph') return false;
  if (next.type !== 'list') return next.type === 'blockquote';
  return (next.start ?? 1) === 1 && next.children[0]?.children.length !== 0;
}

function writeItem(item: PageNode, writer: Writer, loose: boolean): MdastItem {
  const children = writer.blocks(item.content) as BlockContent[];
  let checked = item.type === 'taskItem' ? item.attrs?.checked === true : null;
  if (checked !== null && writer.blocks(item.content?.slice(0, 1)).length === 0) {
    children.unshift({ type: 'paragraph', children: [{ type: 'html', value: checked ? '[x]' : '[ ]' }] });
    checked = null;
  }
  const tight = children.every((child, index) => {
    const previous = children[index - 1];
    return !previous || followsTightly(previous, child);
  });
  return { type: 'listItem', checked, spread: loose || !tight, children };
}

function writeList(node: PageNode, writer: Writer): List | undefined {
  if (!node.content?.length) return undefined;
  const loose = node.attrs?.spread === true;
  const ordered = node.type === 'orderedList';
  return {
    type: 'list',
    ordered,
    start: ordered ? Number(node.attrs?.start ?? 1) : null,
    spread: loose,
    children: node.content.map((item) => writeItem(item, writer, loose)),
  };
}

export const lists: Mapping = {
  extensions: [
    BulletList.extend({ content, addAttributes: () => spread }),
    OrderedList.extend({
      content,
      addAttributes() {
        return { ...this.parent?.(), ...spread };
      },
    }),
    TaskList.extend({ addAttributes: () => spread }),
    ListItem,
    TaskItem.configure({ nested: true }),
  ],
  read: {
    list: (node, reader) => {
      const items = node.children.map((item) => readItem(item, reader));
      const attrs = { spread: node.spread === true };
      if (node.ordered)
        return { type: 'orderedList', attrs: { ...attrs, start: node.start ?? 1 }, content: items };
      const type = items.every((item) => item.type === 'taskItem') ? 'taskList' : 'bulletList';
      return { type, attrs, content: items };
    },
  },
  write: { bulletList: writeList, orderedList: writeList, taskList: writeList },
};
