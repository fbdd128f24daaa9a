import { ReadStream } from 'node:fs';
import { type FileHandle, open, writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';

const BUFFER_BYTES = 8 * 1024 * 1024;

export type FileContent = string | Uint8Array | AsyncIterable<Uint8Array>;

function isWholeFile(content: FileContent): content is ReadStream {
  if (!(content instanceof ReadStream) || typeof content.path !== 'string' || content.readableDidRead)
    return false;
  const { start, end } = content as { start?: number; end?: number };
  return !start && end === Number.POSITIVE_INFINITY;
}

/** A stream makes a buffer for each piece, and collecting those takes several times as long as the copying. */
async function* throughOneBuffer(stream: ReadStream): AsyncGenerator<Uint8Array> {
  const source = await open(stream.path);
  try {
    const buffer = Buffer.allocUnsafe(Math.min((await source.stat()).size + 1, BUFFER_BYTES));
    for (;;) {
      if (stream.errored) throw stream.errored;
      const { bytesRead } = await source.read(buffer, 0, buffer.length, null);
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    stream.destroy();
    await source.close();
  }
}

export function fillFile(file: FileHandle, content: FileContent): Promise<void> {
  if (typeof content === 'string' || content instanceof Uint8Array) return writeFile(file, content);
  // `writeFile` is done with a piece before it asks for the next. A stream instead joins small pieces into one write.
  if (isWholeFile(content)) return writeFile(file, throughOneBuffer(content));
  return pipeline(content, file.createWriteStream({ highWaterMark: BUFFER_BYTES }));
}
