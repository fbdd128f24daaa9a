import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { StoredBlob } from '@/lib/runs/types';
import { newId } from '@/server/db/ids';

const highWaterMark = 1024 * 1024;

export interface Blobs {
  /** The content is on disk for good when this resolves. */
  put(content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<StoredBlob>;
  read(hash: string, range?: { start: number; end: number }): Readable;
  pathOf(hash: string): string;
  hashes(): AsyncIterable<string>;
  /** Leaves a blob that was stored, or stored again, after a time. Says whether it is gone. */
  remove(hash: string, storedBefore: number): Promise<boolean>;
}

async function syncFolder(path: string): Promise<void> {
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

export function createBlobs(dataDir: string): Blobs {
  const pathOf = (hash: string) => join(dataDir, 'blobs', hash.slice(0, 2), hash);
  const drafts = join(dataDir, 'blobs', 'drafts');
  rmSync(drafts, { recursive: true, force: true });
  mkdirSync(drafts, { recursive: true, mode: 0o700 });

  return {
    pathOf,
    read: (hash, range) => createReadStream(pathOf(hash), { ...range, highWaterMark }),
    async *hashes() {
      for (const folder of await readdir(join(dataDir, 'blobs'))) {
        if (/^[0-9a-f]{2}$/.test(folder)) yield* await readdir(join(dataDir, 'blobs', folder));
      }
    },
    async remove(hash, storedBefore) {
      const isOld = (path: string): boolean => statSync(path).mtimeMs < storedBefore;
      if (!isOld(pathOf(hash))) return false;
      // Judged again once it is out of reach, as the same content may have been stored just now.
      const doomed = join(drafts, newId());
      renameSync(pathOf(hash), doomed);
      const gone = isOld(doomed);
      if (gone) await rm(doomed);
      else renameSync(doomed, pathOf(hash));
      return gone;
    },
    async put(content) {
      const draft = join(drafts, newId());
      const hasher = createHash('sha256');
      let size = 0;
      async function* measured() {
        for await (const chunk of content) {
          hasher.update(chunk);
          size += chunk.length;
          yield chunk;
        }
      }
      try {
        await pipeline(
          measured,
          createWriteStream(draft, { mode: 0o600, flush: true, highWaterMark: 4 * highWaterMark }),
        );
        const hash = hasher.digest('hex');
        const folder = dirname(pathOf(hash));
        await mkdir(folder, { recursive: true, mode: 0o700 });
        await rename(draft, pathOf(hash));
        await syncFolder(folder);
        return { hash, size };
      } catch (error) {
        await rm(draft, { force: true });
        throw error;
      }
    },
  };
}
