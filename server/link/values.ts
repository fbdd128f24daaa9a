import { decode, ExtensionCodec, encode } from '@msgpack/msgpack';
import { messageOf, Refusal, type RefusalCode } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { BadCall } from '@/server/runner/tool';

/** What cannot be copied, and so crosses as a number that stands for it. */
export interface Handle {
  kind: 'function' | 'signal' | 'stream';
  id: number;
  aborted?: boolean;
}

interface Handles {
  /** Null for plain data. */
  lend?(value: unknown): Handle | null;
  borrow?(handle: Handle): unknown;
}

const extensionCodec = new ExtensionCodec<Handles>();
extensionCodec.register({
  type: 0,
  encode(value, { lend }) {
    const handle = lend?.(value);
    return handle ? encode(handle) : null;
  },
  decode: (bytes, _, { borrow }) => borrow?.(decode(bytes) as Handle),
});

/** MessagePack has no `undefined`, but it can leave a key out. So a list of values goes as an object. */
export function pack(values: unknown[], lend?: Handles['lend']): Uint8Array {
  const bytes = encode({ ...values }, { extensionCodec, context: { lend }, ignoreUndefined: true });
  if (bytes.length < limits.socketMessageBytes - 1024) return bytes;
  throw new Refusal(
    'too_large',
    `At most ${limits.socketMessageBytes / 2 ** 20} MB can go to another machine in one piece, apart from files.`,
  );
}

const MOST_ARGUMENTS = 16;

export function unpack(bytes: Uint8Array, borrow?: Handles['borrow']): unknown[] {
  const values = decode(bytes, { extensionCodec, context: { borrow } }) as Record<number, unknown>;
  const list = Array.from({ length: MOST_ARGUMENTS }, (_, index) => values[index]);
  return list.slice(0, list.findLastIndex((value) => value !== undefined) + 1);
}

export function packError(error: unknown): Uint8Array {
  return pack([messageOf(error), error instanceof Refusal ? error.code : null, error instanceof BadCall]);
}

export function unpackError(bytes: Uint8Array): Error {
  const [message, code, isBadCall] = unpack(bytes);
  const text = String(message).slice(0, limits.logPreviewBytes);
  return typeof code === 'string'
    ? new (isBadCall ? BadCall : Refusal)(code as RefusalCode, text)
    : new Error(text);
}
