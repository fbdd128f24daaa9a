import * as Y from 'yjs';
import type { Removed } from './removed';

export type Part = Y.XmlElement | Y.XmlText;

/** Where the caret goes that stood behind the character `end`. A new text has positions only once it is in the tree. */
export interface Caret {
  end: Y.ID;
  position(): Y.RelativePosition;
}

/** Any other element without children, such as an image or a formula, is content in itself. */
const BLANK = /^(|paragraph|heading|codeBlock|rawBlock|hardBreak)$/;
const STARTS_WITH_LINE = /Item$|^table(Cell|Header)$/;

export function holdsUnseen({ name, isUnseen, unseen, children }: Removed): boolean {
  if (children.length > 0) return children.some(holdsUnseen);
  return unseen.length > 0 || (isUnseen && !BLANK.test(name));
}

function unseenText({ unseen }: Removed, carets: Caret[]): Y.XmlText {
  const made = new Y.XmlText();
  let length = 0;
  const runs = unseen.map(({ at, text, marks, end }, index) => {
    const last = unseen[index - 1];
    // Words from different places in a line would run together.
    const gap = last && last.at !== at && /\S\S/.test(last.text.slice(-1) + text[0]) ? ' ' : '';
    length += gap.length + text.length;
    const behind = length;
    carets.push({ end, position: () => Y.createRelativePositionFromTypeIndex(made, behind, -1) });
    return { insert: gap + text, attributes: { ...marks } };
  });
  made.applyDelta(runs);
  return made;
}

/** A node with its unseen content alone, and the empty lines and cells without which it would be invalid. */
export function remnantOf(node: Removed, carets: Caret[]): Part {
  const { name, attrs, children } = node;
  if (!name) return unseenText(node, carets);
  const element = new Y.XmlElement(name);
  for (const [key, value] of Object.entries(attrs)) element.setAttribute(key, value);
  const isNeeded = (index: number) => name === 'tableRow' || (index === 0 && STARTS_WITH_LINE.test(name));
  const isKept = (child: Removed, index: number) =>
    holdsUnseen(child) || isNeeded(index) || (child.isUnseen && child.name === 'hardBreak');
  element.insert(
    0,
    children.filter(isKept).map((child) => remnantOf(child, carets)),
  );
  return element;
}
