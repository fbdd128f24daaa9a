import { isUtf8 } from 'node:buffer';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import yauzl from 'yauzl';
import { isLitter } from '@/lib/documents/names';
import { cleanPath } from '@/lib/documents/paths';
import { messageOf, Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';

export interface ZippedFile {
  path: string;
  open(): AsyncIterable<Uint8Array>;
}

const tooLarge = () =>
  new Refusal(
    'too_large',
    `An import may hold at most ${limits.importBytes / 2 ** 20} MB once it is unpacked.`,
  );

function unreadable(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal('bad_input', `This is not a zip file that can be read: ${messageOf(error)}`);
}

function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry): string {
  // macOS writes UTF-8 without saying so, and some Windows tools write backslashes.
  const flags = isUtf8(fileNameRaw) ? generalPurposeBitFlag | 0x800 : generalPurposeBitFlag;
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false).replace(/^\.\//, '');
}

/** Sizes are taken from the zip's directory; yauzl fails an entry that then grows past its own. */
async function listFiles(zip: yauzl.ZipFile): Promise<ZippedFile[]> {
  const files: ZippedFile[] = [];
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    if (name === '' || name.endsWith('/') || isLitter(name)) continue;
    if (entry.isEncrypted())
      throw new Refusal('bad_input', 'The zip has a password. Zip the folder without one.');
    bytes += entry.uncompressedSize;
    if (bytes > limits.importBytes) throw tooLarge();
    if (files.length === limits.importFiles) {
      throw new Refusal('too_many', `An import may hold at most ${limits.importFiles} files.`);
    }
    files.push({
      path: cleanPath(name),
      async *open() {
        try {
          yield* await zip.openReadStreamPromise(entry);
        } catch (error) {
          throw unreadable(error);
        }
      },
    });
  }
  return files;
}

async function* withinLimit(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > limits.importBytes) throw tooLarge();
    yield chunk;
  }
}

/** A zip's directory is at its end, so the upload waits in a temporary file while `use` reads from it. */
export async function unzip<T>(
  body: AsyncIterable<Uint8Array>,
  use: (files: ZippedFile[]) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'damogran-import-'));
  const file = join(folder, 'upload.zip');
  const refuse = (error: unknown) => Promise.reject(unreadable(error));
  let zip: yauzl.ZipFile | undefined;
  try {
    await pipeline(withinLimit(body), createWriteStream(file));
    zip = await yauzl.openPromise(file, { autoClose: false, decodeStrings: false }).catch(refuse);
    return await use(await listFiles(zip).catch(refuse));
  } finally {
    zip?.close();
    await rm(folder, { recursive: true });
  }
}
