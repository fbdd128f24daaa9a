import type * as Y from 'yjs';

/** Yjs moves an element by deleting it and inserting a copy. This says, for each such copy, which element it began as. */
export function movesOf(doc: Y.Doc): Y.Map<string> {
  return doc.getMap('moves');
}

const keyOf = ({ _item }: Y.XmlElement): string => `${_item?.id.client} ${_item?.id.clock}`;

/** Undefined for an element that was never moved. */
export function originOf(doc: Y.Doc, element: Y.XmlElement): string | undefined {
  return movesOf(doc).get(keyOf(element));
}

export function noteMove(doc: Y.Doc, from: Y.XmlElement, to: Y.XmlElement): void {
  movesOf(doc).set(keyOf(to), originOf(doc, from) ?? keyOf(from));
}
