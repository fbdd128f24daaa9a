/** What Linux says of the machine's processes. Reading /proc never waits for a disk. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';

/** The threads of one box. */
export interface Count {
  box: number;
  threads: number;
  /** The ids of those that want a processor now. */
  busy: number[];
}

const THREADS_IN_ONE_TURN = 100;
let threadsSeen = 0;

/** A process may end at any moment, and leaves no file. */
function unlessGone<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

const read = (path: string): string => unlessGone(() => readFileSync(`/proc/${path}`, 'utf8')) ?? '';

/** For the whole machine, from one small file. */
export function threadTotals(): { busy: number; threads: number } {
  const [, busy, threads] = /(\d+)\/(\d+)/.exec(read('loadavg')) ?? [];
  return { busy: Number(busy ?? 0), threads: Number(threads ?? 0) };
}

/** Each thread of a box, which is given by the id of its first process. */
export async function* threadsOf(box: number): AsyncGenerator<{ pid: number; id: number }> {
  const family = new Set([box]);
  for (const pid of family) {
    for (const id of unlessGone(() => readdirSync(`/proc/${pid}/task`)) ?? []) {
      if (++threadsSeen % THREADS_IN_ONE_TURN === 0) await nextTurn();
      // A child is listed under the thread that started it.
      for (const child of read(`${pid}/task/${id}/children`).match(/\d+/g) ?? []) family.add(Number(child));
      yield { pid, id: Number(id) };
    }
  }
}

export async function countThreads(box: number): Promise<Count> {
  const count: Count = { box, threads: 0, busy: [] };
  for await (const { pid, id } of threadsOf(box)) {
    count.threads++;
    const stat = read(`${pid}/task/${id}/stat`);
    // The name before the state may hold spaces and brackets.
    if (stat[stat.lastIndexOf(')') + 2] === 'R') count.busy.push(id);
  }
  return count;
}

/** Puts a thread so many steps behind this process. One that is further behind stays there. */
export function makeThreadNice(id: number, steps: number): void {
  unlessGone(() => setPriority(id, Math.max(getPriority(id), Math.min(19, getPriority() + steps))));
}

/** Many kernels share time between sessions first, and each box is one. It can be refused for coming too often. */
export function makeBoxNice(box: number, nice: number): boolean {
  try {
    writeFileSync(`/proc/${box}/autogroup`, `${nice}`);
    return true;
  } catch {
    return false;
  }
}
