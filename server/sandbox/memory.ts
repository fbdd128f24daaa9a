import { readFile } from 'node:fs/promises';
import type { Box } from './box';

/** Counted for a box whose processes cannot be looked at. */
const ASSUMED_BYTES = 64 * 2 ** 20;

export async function bytesOfTree(pid: number): Promise<number> {
  const read = (name: string) => readFile(`/proc/${pid}/${name}`, 'utf8').catch(() => '');
  const [usage, children] = await Promise.all([read('smaps_rollup'), read(`task/${pid}/children`)]);
  let bytes = Number(/^Pss: +(\d+)/m.exec(usage)?.[1] ?? 0) * 1024;
  for (const child of children.split(' ').filter(Boolean)) bytes += await bytesOfTree(Number(child));
  return bytes;
}

/** Of boxes in order of last use, those that do not fit in `cap` bytes. The newest always stays. */
export async function pastMemoryCap<T extends { box: Box }>(newestFirst: T[], cap: number): Promise<T[]> {
  let total = 0;
  for (const [index, { box }] of newestFirst.entries()) {
    total += (box.pid && (await bytesOfTree(box.pid))) || ASSUMED_BYTES;
    if (total > cap && index > 0) return newestFirst.slice(index);
  }
  return [];
}
