import { memo, type ReactNode } from 'react';

const PIECE_CHARS = 8000;

/** Cuts at line ends where it can. */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (let from = 0; from < text.length; ) {
    const piece = text.slice(from, from + PIECE_CHARS);
    const isLast = from + PIECE_CHARS >= text.length;
    const length = (!isLast && piece.lastIndexOf('\n') + 1) || piece.length;
    pieces.push(piece.slice(0, length));
    from += length;
  }
  return pieces;
}

/** Text in pieces that the browser lays out only when they are on screen, so a megabyte does not freeze it. */
export const LongText = memo(function LongText({ text }: { text: string }): ReactNode {
  if (text.length <= 2 * PIECE_CHARS) return text;
  return piecesOf(text).map((piece, place) => (
    <span
      key={place}
      className="block [content-visibility:auto]"
      style={{ containIntrinsicHeight: `auto ${piece.split('\n').length}lh` }}
    >
      {piece}
    </span>
  ));
});
