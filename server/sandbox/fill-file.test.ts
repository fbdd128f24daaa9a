import { randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdtemp, open, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { type FileContent, fillFile } from './fill-file';

const folder = await mkdtemp(join(tmpdir(), 'fill-file-'));
afterAll(() => rm(folder, { recursive: true }));
const [from, to] = [join(folder, 'from'), join(folder, 'to')];
const bytes = randomBytes(20_000_003);
await writeFile(from, bytes);

async function filled(content: FileContent) {
  const file = await open(to, 'w');
  await fillFile(file, content).finally(() => file.close());
  return readFile(to);
}

test('a whole file is copied exactly, and a part of one only in part', async () => {
  expect((await filled(createReadStream(from))).equals(bytes)).toBe(true);
  expect(await filled(createReadStream(from, { end: 9 }))).toEqual(bytes.subarray(0, 10));
  expect(await filled(createReadStream(from, { start: 20_000_000 }))).toEqual(bytes.subarray(-3));
});

test('a copy ends when its stream is broken off', async () => {
  const stream = createReadStream(from).on('error', () => {});
  const copying = filled(stream);
  stream.destroy(new Error('Stopped'));
  await expect(copying).rejects.toThrow('Stopped');
});
