import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { extract } from 'tar-stream';
import { messageOf, Refusal } from '@/lib/errors';
import { KEY_FILE } from '@/server/access/keys';
import { claimInstance } from '@/server/data-folder';
import { type Database, openDatabase, postgresUrl } from '@/server/db';
import { createBlobs } from '@/server/documents/blobs';
import type { Settings } from '@/server/settings';
import { copyRows, resetCounters } from './copy-rows';
import { BLOB_ENTRY, DATABASE_ENTRY, FOREVER } from './format';

/** Blobs go straight to their store, where a spare one does no harm. The rest goes to `scratch`. */
async function unpack(file: string, dataDir: string, scratch: string): Promise<void> {
  const blobs = createBlobs(dataDir);
  const entries = extract();
  async function readAll(): Promise<void> {
    for await (const entry of entries) {
      const { name } = entry.header;
      const hash = BLOB_ENTRY.exec(name)?.[1];
      if (name === KEY_FILE || name === DATABASE_ENTRY) {
        await pipeline(entry, createWriteStream(join(scratch, name), { mode: 0o600, flush: true }));
      } else if (!hash || (await blobs.put(entry as AsyncIterable<Buffer>)).hash !== hash) {
        throw new Error(`${name} is not what it should be`);
      }
    }
  }
  try {
    await Promise.all([readAll(), pipeline(createReadStream(file), entries)]);
    const missing = [KEY_FILE, DATABASE_ENTRY].find((name) => !existsSync(join(scratch, name)));
    if (missing) throw new Error(`it has no ${missing}`);
  } catch (error) {
    throw new Refusal('bad_input', `${file} is not a whole Damogran backup: ${messageOf(error)}`);
  }
}

async function installKey(from: string, dataDir: string): Promise<void> {
  const target = join(dataDir, KEY_FILE);
  // Another database's secrets may depend on the key that is there.
  if (existsSync(target) && !(await readFile(target)).equals(await readFile(from))) {
    await rename(target, `${target}.before-${Date.now()}`);
  }
  await rename(from, target);
}

async function fill(db: Database, settings: Settings, file: string, scratch: string): Promise<void> {
  if ((await db.user.count()) > 0) {
    throw new Refusal(
      'conflict',
      'This instance has accounts already. Restore into a new data folder or an empty database.',
    );
  }
  await unpack(file, settings.dataDir, scratch);
  const source = await openDatabase({ dataDir: scratch });
  try {
    await db.$transaction(async (tx) => {
      await copyRows(source, tx);
      if (postgresUrl(settings)) await resetCounters(tx);
      await installKey(join(scratch, KEY_FILE), settings.dataDir);
    }, FOREVER);
  } finally {
    await source.$disconnect();
  }
}

/** Fills an empty instance from a backup, on either database. It overwrites nothing. */
export async function restore(settings: Settings, file: string): Promise<void> {
  const release = await claimInstance(settings, () => {});
  const scratch = await mkdtemp(join(settings.dataDir, 'restoring-'));
  try {
    const db = await openDatabase(settings);
    await fill(db, settings, file, scratch).finally(() => db.$disconnect());
  } finally {
    await rm(scratch, { recursive: true, force: true });
    await release();
  }
}
