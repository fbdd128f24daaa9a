import { isUtf8 } from 'node:buffer';
import mime from 'mime';
import { kindByName } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { sha256 } from '@/server/access/keys';
import type { Blobs } from './blobs';

/** Editable text is stored in its row. Anything else is a blob named by `hash`. */
export interface Content {
  text: string | null;
  hash: string;
  size: number;
}

export type Incoming = string | Uint8Array | AsyncIterable<Uint8Array>;

export function textContent(text: string): Content {
  return { text, hash: sha256(text), size: Buffer.byteLength(text) };
}

export function mimeOf(path: string): string {
  return mime.getType(path) ?? 'application/octet-stream';
}

const megabytes = (bytes: number) => `${bytes / 2 ** 20} MB`;

export async function* withinLimit(path: string, incoming: Incoming): AsyncGenerator<Uint8Array> {
  const whole = typeof incoming === 'string' || incoming instanceof Uint8Array;
  const limit = kindByName(path) ? limits.editableTextBytes : limits.uploadBytes;
  let size = 0;
  for await (const chunk of whole ? [Buffer.from(incoming)] : incoming) {
    size += chunk.length;
    if (size > limit) throw new Refusal('too_large', `"${path}" is over the limit of ${megabytes(limit)}.`);
    yield chunk;
  }
}

/** Takes in a document's bytes, exactly as they are, holding no more of them in memory than a text may have. */
export async function receive(blobs: Blobs, path: string, incoming: Incoming): Promise<Content> {
  const chunks = withinLimit(path, incoming);
  const head: Uint8Array[] = [];
  let size = 0;
  while (size <= limits.editableTextBytes) {
    const next = await chunks.next();
    if (next.done) {
      const bytes = Buffer.concat(head);
      const shownAsIs = /^image\/|^application\/pdf$/.test(mimeOf(path));
      if (!shownAsIs && isUtf8(bytes) && !bytes.includes(0)) return textContent(bytes.toString());
      if (kindByName(path))
        throw new Refusal('bad_input', `"${path}" is not UTF-8 text. Save it as UTF-8 and try again.`);
      break;
    }
    head.push(next.value);
    size += next.value.length;
  }
  async function* all() {
    yield* head.splice(0);
    yield* chunks;
  }
  return { text: null, ...(await blobs.put(all())) };
}
