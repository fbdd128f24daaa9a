import * as Y from 'yjs';
import { treeOf } from './layout';

/** Characters that the remover had not seen, and where they stood among those it had. */
export interface Words {
  at: number;
  text: string;
  marks: Record<string, unknown>;
  /** The last of them, which a caret behind them holds on to. */
  end: Y.ID;
}

/** An element or text of the tree, as it was just before somebody else's update removed it. */
export interface Removed {
  item: Y.Item;
  /** Empty for a text. */
  name: string;
  isUnseen: boolean;
  attrs: Record<string, string>;
  children: Removed[];
  seen: string;
  unseen: Words[];
}

export const isNew = ({ beforeState }: Y.Transaction, { id }: Y.Item): boolean =>
  id.clock >= (beforeState.get(id.client) ?? 0);

export const nameOf = (type: unknown): string => (type instanceof Y.XmlElement ? type.nodeName : '');

export const textsIn = (node: Removed): Removed[] => (node.name ? node.children.flatMap(textsIn) : [node]);

/** The outermost elements and texts that a transaction took out of the tree. */
export function removedBy(transaction: Y.Transaction): Y.Item[] {
  const items: Y.Item[] = [];
  Y.iterateDeletedStructs(transaction, transaction.deleteSet, (item) => {
    if (!(item instanceof Y.Item && item.content instanceof Y.ContentType) || isNew(transaction, item))
      return;
    const { parent } = item;
    if (!(parent instanceof Y.XmlFragment) || parent._item?.deleted) return;
    if (Y.isParentOf(treeOf(transaction.doc), item)) items.push(item);
  });
  return items;
}

/** Yjs has no public way to read what is deleted, and forgets it as soon as the transaction's listeners have run. */
export function readRemoved(
  transaction: Y.Transaction,
  item: Y.Item,
  isUnseen: (id: Y.ID) => boolean,
): Removed {
  const { type } = item.content as Y.ContentType;
  const wasThere = (part: Y.Item) => Y.isDeleted(transaction.deleteSet, part.id) && !isNew(transaction, part);
  const node: Removed = {
    item,
    name: nameOf(type),
    isUnseen: isUnseen(item.id),
    attrs: {},
    children: [],
    seen: '',
    unseen: [],
  };
  for (const [key, latest] of type._map) {
    let value: Y.Item | null = latest;
    while (value && !wasThere(value)) value = value.left;
    if (value) node.attrs[key] = value.content.getContent().at(-1);
  }

  let marks: Words['marks'] = {};
  for (let part = type._start; part; part = part.right) {
    if (!wasThere(part)) continue;
    const { content, id } = part;
    if (content instanceof Y.ContentType) node.children.push(readRemoved(transaction, part, isUnseen));
    if (content instanceof Y.ContentFormat) marks = { ...marks, [content.key]: content.value };
    if (!(content instanceof Y.ContentString)) continue;
    for (const [offset, text] of content.str.split('').entries()) {
      const [last, at] = [node.unseen.at(-1), node.seen.length];
      const end = Y.createID(id.client, id.clock + offset);
      if (!isUnseen(end)) node.seen += text;
      else if (last?.at === at && last.marks === marks) Object.assign(last, { text: last.text + text, end });
      else node.unseen.push({ at, text, marks, end });
    }
  }
  return node;
}
