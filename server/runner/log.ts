import { limits } from '@/lib/limits';

/** Keeps the start and the end of a stream of any length. Writing only copies bytes. */
export interface Log {
  write(bytes: Uint8Array): void;
  /** How many bytes were written in all. */
  readonly size: number;
  /** All that was kept, with a line where the middle was left out. */
  text(): string;
  /** The text of at most the last `count` bytes. */
  last(count: number): string;
  /** How many kept lines ended after each of these earlier, ascending values of `size`. */
  linesAfter(sizes: number[]): number[];
}

/** A line that was redrawn after `\r` shows its last drawing, as a progress bar does in a terminal. */
function decode(bytes: Buffer): string {
  const text = bytes.toString();
  if (!text.includes('\r')) return text;
  const lastDrawing = (line: string): string => line.split('\r').findLast(Boolean) ?? '';
  return text.split('\n').map(lastDrawing).join('\n');
}

const isInsideCharacter = (byte = 0): boolean => (byte & 0xc0) === 0x80;

/** How far from a cut we look for a line break to cut at instead. */
const lineSearch = 1024;

function fromCleanStart(bytes: Buffer): Buffer {
  let start = bytes.subarray(0, Math.min(lineSearch, bytes.length - 1)).indexOf('\n') + 1;
  while (start < 3 && isInsideCharacter(bytes[start])) start++;
  return bytes.subarray(start);
}

function toCleanEnd(bytes: Buffer): Buffer {
  const lineEnd = bytes.lastIndexOf('\n');
  if (lineEnd >= 0 && lineEnd >= bytes.length - lineSearch) return bytes.subarray(0, lineEnd);
  let end = bytes.length - 1;
  while (end > bytes.length - 4 && isInsideCharacter(bytes[end])) end--;
  return bytes.subarray(0, end);
}

export function createLog(
  headBytes: number = limits.logHeadBytes,
  tailBytes: number = limits.logTailBytes,
): Log {
  // The head, then a tail that may grow to twice its size before it is moved back: each byte is copied twice at most.
  const capacity = headBytes + 2 * tailBytes;
  let buffer = Buffer.alloc(0);
  let used = 0;
  let size = 0;

  function write(bytes: Uint8Array): void {
    size += bytes.length;
    for (let rest = bytes; rest.length > 0; ) {
      if (used === capacity) {
        buffer.copyWithin(headBytes, headBytes + tailBytes);
        used -= tailBytes;
      }
      const part = rest.subarray(0, capacity - used);
      if (used + part.length > buffer.length) {
        buffer = Buffer.concat([buffer], Math.min(capacity, 2 * (used + part.length)));
      }
      buffer.set(part, used);
      used += part.length;
      rest = rest.subarray(part.length);
    }
  }

  const isWhole = (): boolean => size <= headBytes + tailBytes;

  return {
    write,
    get size() {
      return size;
    },
    text() {
      if (isWhole()) return decode(buffer.subarray(0, used));
      const head = toCleanEnd(buffer.subarray(0, headBytes));
      const tail = fromCleanStart(buffer.subarray(used - tailBytes, used));
      const leftOut = (size - head.length - tail.length).toLocaleString('en');
      return `${decode(head)}\n[${leftOut} bytes of output left out]\n${decode(tail)}`;
    },
    linesAfter(sizes) {
      const placeOf = (at: number): number =>
        at <= headBytes ? at : Math.max(headBytes, used - (size - at));
      let end = used;
      let lines = 0;
      const counts = sizes.toReversed().map((at) => {
        const part = buffer.subarray(placeOf(at), end);
        end -= part.length;
        for (let found = part.indexOf(0x0a); found >= 0; found = part.indexOf(0x0a, found + 1)) lines++;
        return lines;
      });
      return counts.reverse();
    },
    last(count) {
      const bytes = buffer.subarray(
        Math.max(0, used - (isWhole() ? count : Math.min(count, tailBytes))),
        used,
      );
      return decode(bytes.length < size ? fromCleanStart(bytes) : bytes);
    },
  };
}
