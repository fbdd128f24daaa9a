import { Readable } from 'node:stream';

/** Small enough that a slow connection still shows a sign of life between two heartbeats. */
const PIECE_BYTES = 256 * 1024;
const MOST_PIECES_UNDER_WAY = 16;

/** Gives the next piece of a stream, and nothing after the last. */
export type Pull = () => Promise<unknown>;

async function* piecesOf(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array, void> {
  for await (const chunk of source) {
    for (let start = 0; start < chunk.length; start += PIECE_BYTES)
      yield chunk.subarray(start, start + PIECE_BYTES);
  }
}

/** The sending end. It reads only what the other end asks for. */
export function offerStream(source: AsyncIterable<Uint8Array>): { pull: Pull; release(): void } {
  const pieces = piecesOf(source);
  // An error that comes before the first pull stays on the stream, and must not end the process.
  if (source instanceof Readable) source.on('error', () => {});
  return {
    pull: async () => (await pieces.next()).value,
    release() {
      if (source instanceof Readable) source.destroy();
      pieces.return().catch(() => {});
    },
  };
}

/** The receiving end. It asks further ahead the longer the stream turns out to be. */
export function receiveStream(pull: Pull, release: () => void): Readable {
  const underWay: Promise<unknown>[] = [];
  let ahead = 2;
  return new Readable({
    read() {
      while (underWay.length < ahead) underWay.push(pull());
      ahead = Math.min(ahead + 1, MOST_PIECES_UNDER_WAY);
      underWay.shift()?.then(
        (piece) => {
          if (piece === undefined) this.push(null);
          else if (piece instanceof Uint8Array && piece.length > 0) this.push(piece);
          else this.destroy(new Error('A stream held something other than bytes.'));
        },
        (error: Error) => this.destroy(error),
      );
    },
    destroy(error, done) {
      release();
      done(error);
    },
  });
}
