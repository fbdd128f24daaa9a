import { addAbortSignal, type Readable } from 'node:stream';

/** With Node's 64 KB, a large file spends most of its time waiting for the thread pool. */
export const transferBufferBytes = 4 * 1024 * 1024;

/** Hands `source` to `consume`, breaks it off on abort, and closes it however `consume` ends. */
export async function transfer<T>(
  source: Readable,
  signal: AbortSignal | undefined,
  consume: (source: Readable) => Promise<T>,
): Promise<T> {
  // An error that comes before `consume` starts to read stays on the stream, and must not end the process.
  source.on('error', () => {});
  try {
    return await consume(signal ? addAbortSignal(signal, source) : source);
  } finally {
    source.destroy();
  }
}
