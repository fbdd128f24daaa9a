import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { KEY_FILE } from '@/server/access/keys';
import { backUp } from '@/server/backup/backup';
import { restore } from '@/server/backup/restore';
import { Prisma } from '@/server/db/generated/client';
import { startServer } from '@/server/main';
import { readSettings } from '@/server/settings';
import { clientFor } from '../client';
import { block, page } from '../pages';
import { hasPostgres, newPostgresDatabase } from '../postgres';
import { startTestServer, type TestServer } from '../server';

const folder = mkdtempSync(join(tmpdir(), 'damogran-backup-'));
const servers: TestServer[] = [];
afterAll(async () => {
  for (const server of servers) await server.close();
  rmSync(folder, { recursive: true });
});

const PAGE = 'app/p.workpage.md';
const freshSettings = (env = {}) =>
  readSettings({ ...env, DAMOGRAN_DATA: mkdtempSync(join(folder, 'data-')) });

async function filledServer() {
  const server = await startTestServer();
  servers.push(server);
  const me = await server.addPerson();
  await me.write('app/_app.yaml', 'title: Kept');
  await me.write('app/dot.png', Buffer.from([137, 0, 1]));
  for (let i = 0; i < 60; i++) await me.write('app/notes.txt', `version ${i}`);
  await me.trpc.secrets.set.mutate({ projectId: me.projectId, name: 'key', value: 'twelve chars' });
  await me.write(
    PAGE,
    page(
      block('bash', 'printf %s "$KEY" | wc -c | tee n.txt', {
        task: { secrets: { KEY: 'key' }, output: 'n.txt' },
      }),
    ),
  );
  const { runId } = await me.runBlock(PAGE);
  return { server, me, runId, text: await me.read(PAGE) };
}

describe.skipIf(!hasPostgres)('with PostgreSQL', () => {
  test('a live instance moves from SQLite to PostgreSQL and back, whole', async () => {
    const { server, me, runId, text } = await filledServer();
    let { settings } = server.services;
    for (const env of [{ DATABASE_URL: await newPostgresDatabase() }, {}]) {
      const file = join(folder, 'moved.tar');
      await backUp(settings, file);
      expect(statSync(file).mode & 0o077).toBe(0);
      settings = freshSettings(env);
      await restore(settings, file);

      const moved = await startTestServer({ ...env, DAMOGRAN_DATA: settings.dataDir });
      servers.push(moved);
      const again = clientFor(moved.url, me.projectId, me.headers);
      expect([await again.read(PAGE), await again.read('app/dot.png')]).toEqual([
        text,
        await me.read('app/dot.png'),
      ]);
      expect(await again.trpc.history.get.query({ runId })).toEqual(
        await me.trpc.history.get.query({ runId }),
      );
      expect(await moved.services.db.revision.findMany({ orderBy: { id: 'asc' } })).toEqual(
        await server.services.db.revision.findMany({ orderBy: { id: 'asc' } }),
      );
      expect((await again.runBlock(PAGE)).tasks[0].log).toBe('12\n');
      expect(await again.read(PAGE)).toBe(text);
    }
  });

  test('a backup restores into a database on which a server was tried first', async () => {
    const file = join(folder, 'tried.tar');
    const source = await startTestServer({ DATABASE_URL: await newPostgresDatabase() });
    servers.push(source);
    const { email } = await source.addPerson();
    await backUp(source.services.settings, file);
    const env = { DATABASE_URL: await newPostgresDatabase() };
    await (await startTestServer(env)).close();
    const settings = freshSettings(env);
    await restore(settings, file);
    const moved = await startTestServer({ ...env, DAMOGRAN_DATA: settings.dataDir });
    servers.push(moved);
    expect(await moved.services.db.user.findMany()).toMatchObject([{ email }]);
  });

  test('a second server on one database is refused', async () => {
    const env = { DATABASE_URL: await newPostgresDatabase() };
    const first = await startTestServer(env);
    servers.push(first);
    await expect(
      startServer(freshSettings({ ...env, PORT: '0' }), first.services.log, 'none'),
    ).rejects.toThrow('Another Damogran server is using this database');
  });
});

test('a restore takes no damaged backup, and overwrites no instance', async () => {
  const { server } = await filledServer();
  const [whole, damaged] = [join(folder, 'whole.tar'), join(folder, 'damaged.tar')];
  await backUp(server.services.settings, whole);
  await expect(restore(server.services.settings, whole)).rejects.toThrow('Another Damogran');

  const target = freshSettings();
  const bytes = readFileSync(whole);
  const flipped = Buffer.from(bytes).fill(7, 1536, 1537);
  for (const content of [bytes.subarray(0, 1024), bytes.subarray(0, -5000), flipped, 'not a backup']) {
    writeFileSync(damaged, content);
    await expect(restore(target, damaged)).rejects.toThrow('not a whole Damogran backup');
  }
  await restore(target, whole);
  await expect(restore(target, whole)).rejects.toThrow('has accounts already');
});

test('a backup replaces only an earlier one, and only once it is whole', async () => {
  const server = await startTestServer();
  servers.push(server);
  const { settings } = server.services;
  const file = join(folder, 'nightly.tar');
  writeFileSync(file, 'my thesis');
  for (const taken of [file, folder])
    await expect(backUp(settings, taken)).rejects.toThrow('is not a Damogran backup');
  expect(readFileSync(file, 'utf8')).toBe('my thesis');

  writeFileSync(file, '');
  await backUp(settings, file);
  const earlier = readFileSync(file);
  const unreadable = freshSettings();
  for (const name of [KEY_FILE, 'blobs']) mkdirSync(join(unreadable.dataDir, name));
  await expect(backUp(unreadable, file)).rejects.toThrow('EISDIR');
  expect(readFileSync(file).equals(earlier)).toBe(true);

  await server.addPerson();
  await backUp(settings, file);
  expect(readFileSync(file).equals(earlier)).toBe(false);
});

test('the schema lists each model after those that it refers to', () => {
  const schema = readFileSync('prisma/schema.prisma', 'utf8');
  const order: string[] = Object.values(Prisma.ModelName);
  const references = [...schema.matchAll(/^model (\w+) \{([^}]*)/gm)].flatMap(([, model, body]) =>
    [...body!.matchAll(/(\w+)\?? +@relation\(.*fields/g)].map(([, parent]) => [model!, parent!] as const),
  );
  expect(references.length).toBeGreaterThan(5);
  expect(references.filter(([model, parent]) => order.indexOf(parent) >= order.indexOf(model))).toEqual([]);
});
