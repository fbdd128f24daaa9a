import { memo, type ReactNode } from 'react';

/** A piece ends with the first line that reaches these many characters, or in the middle of a very long line. */
const [PIECE_CHARS, LONGEST_PIECE] = [1000, 8000];

function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (let from = 0; from < text.length; ) {
    const most = text.slice(from, from + LONGEST_PIECE);
    const piece = most.slice(
      0,
      most.indexOf('\n', PIECE_CHARS) + 1 || most.lastIndexOf('\n') + 1 || undefined,
    );
    pieces.push(piece);
    from += piece.length;
  }
  return pieces;
}

/** Text in pieces that the browser lays out only when they are on screen, so a megabyte does not freeze it. */
export const LongText = memo(function LongText({ text }: { text: string }): ReactNode {
  if (text.length <= 2 * PIECE_CHARS) return text;
  // The first and the last may share their line with the text around them.
  return piecesOf(text).map((piece, place, all) =>
    place === 0 || place === all.length - 1 ? (
      piece
    ) : (
      <span
        key={place}
        className="block [content-visibility:auto]"
        style={{ containIntrinsicHeight: `auto ${piece.split('\n').length - 1 || 1}lh` }}
      >
        {piece}
      </span>
    ),
  );
});
