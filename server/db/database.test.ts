import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { packagePath } from '@/server/package-root';
import { type Database, openDatabase } from '.';

let dataDir: string;
let db: Database;
beforeEach(async () => {
  dataDir = mkdtempSync(join(tmpdir(), 'damogran-db-'));
  db = await openDatabase({ dataDir });
});
afterEach(async () => {
  await db.$disconnect();
  rmSync(dataDir, { recursive: true });
});

test('a write made during another transaction survives its rollback', async () => {
  let plain: Promise<unknown> | undefined;
  let inside = false;
  const doomed = db.$transaction(async (tx) => {
    await tx.project.create({ data: { id: 'doomed', name: 'Doomed' } });
    inside = true;
    while (!plain) await sleep(1);
    await sleep(20);
    throw new Error('roll back');
  });
  while (!inside) await sleep(1);
  plain = db.project.create({ data: { id: 'kept', name: 'Kept' } }).then(() => {});
  await expect(doomed).rejects.toThrow('roll back');
  await plain;
  expect(await db.project.findMany({ select: { id: true } })).toEqual([{ id: 'kept' }]);
});

test('transactions share one connection, which syncs fully and enforces references', async () => {
  const descriptors = () => readdirSync('/dev/fd').length;
  await db.project.count();
  const before = descriptors();
  for (let i = 0; i < 50; i++) await db.$transaction((tx) => tx.project.count());
  expect(descriptors()).toBeLessThanOrEqual(before + 2);
  const pragma = async (name: string) =>
    Number(Object.values((await db.$queryRawUnsafe<object[]>(`PRAGMA ${name}`))[0]!)[0]);
  expect(await pragma('synchronous')).toBe(2);
  expect(await pragma('foreign_keys')).toBe(1);
});

test('a database from a newer version is refused', async () => {
  await db.$executeRaw`INSERT INTO "_migrations" VALUES ('999-future')`;
  await expect(openDatabase({ dataDir })).rejects.toThrow('newer Damogran');
});

test('the last migration leads to the current schema', () => {
  const last = readdirSync(packagePath('prisma/migrations')).sort().at(-1)!;
  const read = (path: string) => readFileSync(packagePath('prisma', path), 'utf8');
  expect(read(`migrations/${last}/schema.prisma`)).toBe(read('schema.prisma'));
});
