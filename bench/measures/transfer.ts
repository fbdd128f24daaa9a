import { createHash, randomBytes } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rename } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { API_ROOT } from '@/lib/documents/url';
import { check, median, residentMegabytes, sample, timed } from '../timing';
import type { Measure } from './types';

const MEGABYTE = 2 ** 20;

/** Reads, hashes and writes a file to disk for good, as any store of content must. */
async function copyAndHash(from: string, to: string): Promise<string> {
  const hash = createHash('sha256');
  const source = createReadStream(from, { highWaterMark: MEGABYTE }).on('data', (chunk) =>
    hash.update(chunk),
  );
  await pipeline(source, createWriteStream(to, { flush: true, highWaterMark: 4 * MEGABYTE }));
  return hash.digest('hex');
}

export const transfer: Measure = async ({ server, me }) => {
  const file = join(server.dataDir, 'source.bin');
  const noise = randomBytes(MEGABYTE);
  await pipeline(Array(1024).fill(noise), createWriteStream(file, { flush: true }));

  const upload = request(server.url + API_ROOT + me.documentRoute('in.bin'), {
    method: 'PUT',
    headers: me.headers,
  });
  const answered = new Promise((resolve) =>
    upload.on('response', (response) => resolve(response.resume().statusCode)),
  );
  await pipeline(createReadStream(file, { highWaterMark: MEGABYTE }), upload);
  check(await answered, 201);
  await server.restart();

  const yaml =
    'workspace: {name: big}\nimport: [{from: "vance:in.bin", to: big.bin}]\nexport: [{from: big.bin, to: "vance:out.bin"}]';
  await me.runYaml('workspace: {name: big}');
  const before = residentMegabytes(server.pid());
  let peak = before;
  const watcher = setInterval(() => {
    peak = Math.max(peak, residentMegabytes(server.pid()));
  }, 20);
  // In turns, since a disk's speed drifts.
  const floors: number[] = [];
  let hash = '';
  async function copy(): Promise<void> {
    hash = await copyAndHash(file, `${file}.draft`);
    await rename(`${file}.draft`, `${file}.copy`);
  }
  const runs = await sample(3, async () => {
    floors.push(await timed(copy));
    return timed(async () => check((await me.runYaml(yaml, { waitSeconds: 600 })).status, 'success'));
  });
  const [ms, floor] = [median(runs), median(floors)];
  clearInterval(watcher);
  check((await me.rest('HEAD', me.documentRoute('out.bin'))).headers.get('etag'), `"${hash}"`);

  return [
    { label: 'Import and export 1 GB in one run', value: ms, unit: 'ms', goal: 2 * floor },
    { label: "… added to the server's memory", value: peak - before, unit: 'MB', goal: 100 },
  ];
};
