import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Takes `count` samples, one after the other, after `warmUp` that are thrown away. */
export async function sample(
  count: number,
  measure: (index: number) => Promise<number>,
  warmUp = 0,
): Promise<number[]> {
  const samples: number[] = [];
  for (let index = 0; index < warmUp + count; index++) samples.push(await measure(index));
  return samples.slice(warmUp);
}

export function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1] ?? Number.NaN;
}

export const median = (samples: number[]): number => percentile(samples, 0.5);

/** A time for a wrong answer is worth nothing. */
export function check(actual: unknown, expected: unknown): void {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (got !== wanted) throw new Error(`Expected ${wanted?.slice(0, 200)}, but got ${got?.slice(0, 200)}`);
}

export function residentMegabytes(pid: number): number {
  return Number(/^VmRSS:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
}

export function descendantsOf(pid: number): number[] {
  try {
    return readdirSync(`/proc/${pid}/task`)
      .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [])
      .flatMap((child) => [Number(child), ...descendantsOf(Number(child))]);
  } catch {
    return [];
  }
}

export function isPython(pid: number): boolean {
  return basename(readlinkSync(`/proc/${pid}/exe`)).startsWith('python');
}
