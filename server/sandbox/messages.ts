import { z } from 'zod';

const message = z.discriminatedUnion('type', [
  /** A Python request has ended. `sameProcess` is false when the process that served it has ended too. */
  z.object({ type: z.literal('done'), code: z.number(), sameProcess: z.boolean() }),
  /** The driver has ended. */
  z.object({ type: z.literal('exit'), code: z.number() }),
  /** Python ran nothing, because a new interpreter would behave differently from this one. */
  z.object({ type: z.literal('stale') }),
  z.object({ type: z.literal('result'), mime: z.string().regex(/^[\w.+-]+\/[\w.+-]+$/), file: z.string() }),
  /** JavaScript waits for the answer to the tool call in the file `call`. */
  z.object({ type: z.literal('call') }),
]);

export type Message = z.infer<typeof message>;

/** A pipe never mixes a write of this size with another process's. */
const LONGEST_MESSAGE = 512;

function parse(bytes: Buffer): Message | undefined {
  try {
    return message.parse(JSON.parse(bytes.toString()));
  } catch {
    return undefined;
  }
}

/** Where the end of `bytes` could be the start of a mark, whose first byte occurs in it only once. */
function startOfCutMark(bytes: Buffer, mark: Buffer): number {
  const end = bytes.subarray(-mark.length);
  const tail = end.subarray(Math.max(0, end.lastIndexOf(mark.subarray(0, 1))));
  return mark.subarray(0, tail.length).equals(tail) ? bytes.length - tail.length : bytes.length;
}

/** Drivers print their messages, each as a mark and a line of JSON, which keeps them in order with the text. */
export async function* splitMessages(
  chunks: AsyncIterable<Buffer>,
  markText: string,
): AsyncGenerator<Buffer | Message> {
  const mark = Buffer.from(markText);
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    rest = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    while (rest.length > 0) {
      const found = rest.indexOf(mark);
      const textEnd = found === -1 ? startOfCutMark(rest, mark) : found;
      if (textEnd > 0) yield rest.subarray(0, textEnd);
      rest = rest.subarray(textEnd);
      const end = rest.subarray(0, LONGEST_MESSAGE).indexOf('\n');
      if (end === -1 && rest.length < LONGEST_MESSAGE) break;
      const parsed = end === -1 ? undefined : parse(rest.subarray(mark.length, end));
      rest = rest.subarray(parsed ? end + 1 : mark.length);
      if (parsed) yield parsed;
    }
  }
  if (rest.length > 0) yield rest;
}
