import { readFile } from 'node:fs/promises';
import type { Box } from './box';
import { threadsOf } from './census';

/** Counted for a box whose processes cannot be looked at. */
const ASSUMED_BYTES = 64 * 2 ** 20;

export async function bytesOfBox(box: number): Promise<number> {
  let bytes = 0;
  for await (const { pid, id } of threadsOf(box)) {
    // The kernel adds this file up page by page, which takes too long to wait for.
    const usage = id === pid ? await readFile(`/proc/${pid}/smaps_rollup`, 'utf8').catch(() => '') : '';
    bytes += Number(/^Pss: +(\d+)/m.exec(usage)?.[1] ?? 0) * 1024;
  }
  return bytes;
}

/** Of boxes in order of last use, those that do not fit in `cap` bytes. The newest always stays. */
export async function pastMemoryCap<T extends { box: Box }>(newestFirst: T[], cap: number): Promise<T[]> {
  let total = 0;
  for (const [index, { box }] of newestFirst.entries()) {
    total += (box.pid && (await bytesOfBox(box.pid))) || ASSUMED_BYTES;
    if (total > cap && index > 0) return newestFirst.slice(index);
  }
  return [];
}
