/** Keeps one person's runs from taking the processors, processes or memory that other people's need. */
import { availableParallelism, freemem, totalmem } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { limits } from '@/lib/limits';
import { type Count, countThreads, makeBoxNice, makeThreadNice, threadTotals } from '@/server/sandbox/census';
import { bytesOfBox } from '@/server/sandbox/memory';
import type { Sandbox } from '@/server/sandbox/types';
import { type Run, runGuarded } from './guarded';
import type { RunRequest } from './types';

const LOOK_MS = 250;
/** Counting is not free, so a machine that is merely busy is counted less often. */
const RECOUNT_MS = 2000;

type ShareLimits = Record<'processesPerPerson' | 'memoryReserveShare', number>;

interface Active {
  person: string;
  folder: string;
  stop(reason: string): void;
  /** The boxes that were made nice for this run, and how much. */
  niceBoxes: Map<number, number>;
}

interface Use {
  run: Active;
  amount: number;
}

interface Counted extends Use {
  counts: Count[];
}

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** What makes so many busy threads weigh, together, as one for each core. Each step is worth a fifth. */
export function niceFor(busy: number, cores: number): number {
  return Math.min(19, Math.max(0, Math.ceil(Math.log(busy / cores) / Math.log(1.25))));
}

/** Stops one person's runs, largest first, until the rest fit. */
function cutTo(allowed: number, uses: Use[], reason: string): void {
  let total = sum(uses.map(({ amount }) => amount));
  for (const { run, amount } of uses.toSorted((a, b) => b.amount - a.amount)) {
    if (total <= allowed) return;
    run.stop(reason);
    total -= amount;
  }
}

export function createShareGuard(
  sandbox: Pick<Sandbox, 'boxesOf'>,
  { processesPerPerson, memoryReserveShare }: ShareLimits = limits,
  memory = totalmem(),
) {
  const active = new Set<Active>();
  const cores = availableParallelism();
  const tooMany = `The run was stopped because your runs had more than ${processesPerPerson.toLocaleString('en')} processes and threads.`;
  const tooLarge =
    'The run was stopped because memory ran short, and your runs held more than your share of it.';
  let isLooking = false;
  let countedAt = 0;

  function shareProcessors(counted: Counted[]): void {
    const busyBoxes = counted.flatMap(({ run, counts }) =>
      counts.flatMap(({ box, busy }) => (busy.length > 0 ? [{ run, box, busy }] : [])),
    );
    const threads = busyBoxes.flatMap(({ busy }) => busy);
    const [threadNice, boxNice] = [niceFor(threads.length, cores), niceFor(busyBoxes.length, cores)];
    if (threadNice > 0) for (const id of threads) makeThreadNice(id, threadNice);
    for (const { run, box } of busyBoxes)
      if ((run.niceBoxes.get(box) ?? 0) !== boxNice && makeBoxNice(box, boxNice))
        run.niceBoxes.set(box, boxNice);
  }

  async function shareThreads(people: Active[][]): Promise<void> {
    for (const runs of people) {
      const counted: Counted[] = [];
      for (const run of runs) {
        const counts = await Promise.all(sandbox.boxesOf(run.folder).map(countThreads));
        counted.push({ run, counts, amount: sum(counts.map(({ threads }) => threads)) });
      }
      cutTo(processesPerPerson, counted, tooMany);
      shareProcessors(counted);
    }
    countedAt = Date.now();
  }

  async function shareMemory(people: Active[][]): Promise<void> {
    const useOf = async (run: Active) => ({
      run,
      amount: sum(await Promise.all(sandbox.boxesOf(run.folder).map(bytesOfBox))),
    });
    for (const runs of people) cutTo(memory / people.length, await Promise.all(runs.map(useOf)), tooLarge);
  }

  async function look(): Promise<void> {
    const people = [...new Set([...active].map(({ person }) => person))].map((person) =>
      [...active].filter((run) => run.person === person),
    );
    const { busy, threads } = threadTotals();
    // This process is one of the busy ones.
    const isCrowded = busy > cores + 1 && Date.now() - countedAt > RECOUNT_MS;
    if (isCrowded || threads > processesPerPerson) await shareThreads(people);
    if (people.length > 1 && freemem() < memory * memoryReserveShare) await shareMemory(people);
  }

  async function keepLooking(): Promise<void> {
    if (isLooking) return;
    isLooking = true;
    while (active.size > 0)
      await sleep(LOOK_MS, null, { ref: false })
        .then(look)
        .catch(() => {});
    isLooking = false;
  }

  return (folder: string, request: RunRequest, run: Run) =>
    // A child's boxes are in its parent's workspace, and count there.
    request.inParentsTurn
      ? run(request)
      : runGuarded(request, run, (stop) => {
          const own: Active = { person: request.author?.email ?? '', folder, stop, niceBoxes: new Map() };
          active.add(own);
          void keepLooking();
          return () => {
            active.delete(own);
            for (const box of sandbox.boxesOf(folder)) if (own.niceBoxes.has(box)) makeBoxNice(box, 0);
          };
        });
}
