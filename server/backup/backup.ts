import { createReadStream, createWriteStream, existsSync, statSync } from 'node:fs';
import { mkdtemp, open, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { pack } from 'tar-stream';
import { Refusal } from '@/lib/errors';
import { KEY_FILE } from '@/server/access/keys';
import { openDatabase, postgresUrl } from '@/server/db';
import { codeOf } from '@/server/sandbox/folders';
import type { Settings } from '@/server/settings';
import { copyRows } from './copy-rows';
import { BLOB_ENTRY, DATABASE_ENTRY, FOREVER } from './format';

async function snapshotDatabase(settings: Settings, file: string): Promise<void> {
  const db = await openDatabase(settings);
  try {
    if (!postgresUrl(settings)) return void (await db.$executeRaw`VACUUM INTO ${file}`);
    const copy = await openDatabase({ ...settings, databaseUrl: `file:${file}` });
    // RepeatableRead is not in SQLite's client, whose types stand for both.
    const snapshot = { ...FOREVER, isolationLevel: 'RepeatableRead' as 'Serializable' };
    await db.$transaction((from) => copy.$transaction((to) => copyRows(from, to), FOREVER), snapshot);
    await copy.$queryRaw`PRAGMA wal_checkpoint(TRUNCATE)`;
    await copy.$disconnect();
  } finally {
    await db.$disconnect();
  }
}

/** An empty file, as `mktemp` leaves, or an earlier backup: a tar file opens with its first entry's name. */
async function isReplaceable(file: string): Promise<boolean> {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found?.isFile()) return !found;
  return ['', `${KEY_FILE}\0`].includes(await text(createReadStream(file, { end: KEY_FILE.length })));
}

/** Writes the instance as it is at one moment, while its server may go on running. */
export async function backUp(settings: Settings, file: string): Promise<void> {
  const { dataDir } = settings;
  if (!existsSync(join(dataDir, KEY_FILE))) {
    throw new Refusal(
      'bad_input',
      `No server has run in ${dataDir}. Set DAMOGRAN_DATA as it is set for the server.`,
    );
  }
  if (!existsSync(dirname(file))) throw new Refusal('bad_input', `There is no folder ${dirname(file)}.`);
  if (!(await isReplaceable(file)))
    throw new Refusal('conflict', `${file} exists and is not a Damogran backup. Choose another name.`);
  const scratch = await mkdtemp(join(dirname(file), '.damogran-backup-'));
  try {
    const database = join(scratch, DATABASE_ENTRY);
    await snapshotDatabase(settings, database);
    // Listed after the snapshot, since a blob is stored before any row names it.
    const blobs = (await readdir(join(dataDir, 'blobs'), { recursive: true })).map((name) => `blobs/${name}`);
    const kept = [KEY_FILE, ...blobs.filter((name) => BLOB_ENTRY.test(name))];

    const archive = pack();
    async function addAll(): Promise<void> {
      for (const name of [...kept, DATABASE_ENTRY]) {
        const path = name === DATABASE_ENTRY ? database : join(dataDir, name);
        const source = await open(path).catch((error: unknown) => {
          // The server sweeps only blobs that no row has named since long before the snapshot.
          if (!BLOB_ENTRY.test(name) || codeOf(error) !== 'ENOENT') throw error;
        });
        if (!source) continue;
        const { size } = await source.stat();
        await pipeline(source.createReadStream(), archive.entry({ name, size, mode: 0o600 }));
      }
      archive.finalize();
    }
    const draft = join(scratch, 'backup.tar');
    await Promise.all([pipeline(archive, createWriteStream(draft, { mode: 0o600, flush: true })), addAll()]);
    await rename(draft, file);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
