/** What Linux says of the machine's processes. Reading /proc never waits for a disk. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { setPriority } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';

/** The threads of one box. */
export interface Count {
  box: number;
  threads: number;
  /** The ids of those that want a processor now. */
  busy: number[];
}

const READS_IN_ONE_TURN = 200;

/** A process may end at any moment, and leaves no file. */
function unlessGone<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** For the whole machine, from one small file. */
export function threadTotals(): { busy: number; threads: number } {
  const [, busy, threads] =
    /(\d+)\/(\d+)/.exec(unlessGone(() => readFileSync('/proc/loadavg', 'utf8')) ?? '') ?? [];
  return { busy: Number(busy ?? 0), threads: Number(threads ?? 0) };
}

/** Counts the threads of each box, which is given by the id of its first process. */
export async function countThreads(boxes: number[]): Promise<Count[]> {
  let reads = 0;
  async function statOf(path: string) {
    if (++reads % READS_IN_ONE_TURN === 0) await nextTurn();
    const text = unlessGone(() => readFileSync(`/proc/${path}/stat`, 'utf8')) ?? '';
    // The name before them may hold spaces and brackets.
    const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
    return { isBusy: fields[0] === 'R', parent: Number(fields[1]), threads: Number(fields[17] ?? 0) };
  }

  const children = new Map<number, { pid: number; isBusy: boolean; threads: number }[]>();
  for (const pid of readdirSync('/proc').map(Number).filter(Boolean)) {
    const stat = await statOf(`${pid}`);
    if (!children.has(stat.parent)) children.set(stat.parent, []);
    children.get(stat.parent)?.push({ pid, ...stat });
  }

  const counts = boxes.map((box): Count => ({ box, threads: 0, busy: [] }));
  for (const count of counts) {
    const family = [...(children.get(count.box) ?? [])];
    for (const { pid, isBusy, threads } of family) {
      family.push(...(children.get(pid) ?? []));
      children.delete(pid);
      count.threads += threads;
      if (threads === 1 && isBusy) count.busy.push(pid);
      for (const id of threads > 1 ? (unlessGone(() => readdirSync(`/proc/${pid}/task`)) ?? []) : [])
        if ((await statOf(`${pid}/task/${id}`)).isBusy) count.busy.push(Number(id));
    }
  }
  return counts;
}

/** Only root can take it back. */
export function makeThreadNice(id: number, nice: number): void {
  unlessGone(() => setPriority(id, nice));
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
