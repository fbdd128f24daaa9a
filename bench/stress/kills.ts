import { ok } from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isActive } from '@/lib/runs/types';
import { block, page } from '@/tests/pages';
import { startServerProcess } from '@/tests/server-process';
import { until } from '@/tests/until';
import { descendantsOf } from '../timing';

const PAGE = 'kills.workpage.md';
const KILLS = 50;

/** Kills the server while a tab types, a program writes and blocks run. */
export async function kills(random: () => number): Promise<string> {
  const server = await startServerProcess();
  const me = await server.addPerson();
  const quick = block('python', 'open("n.txt", "a").write("x")', { task: { output: 'n.txt' } });
  await me.write(
    PAGE,
    page('Start', quick, block('bash', '(setsid sleep 600 &); sleep 600', { workspace: { name: 'slow' } })),
  );
  await me.write('counter.txt', '0');
  const confirmed = { lines: [] as string[], counter: 0, runs: new Map<string, string>() };
  let lines = 0;

  try {
    for (let round = 0; round < KILLS; round++) {
      // A new tab each time, since an old one would send again whatever the server had lost.
      const tab = await me.openTab(PAGE);
      let alive = true;
      const repeat = async (step: () => Promise<unknown>): Promise<void> => {
        while (alive) await step().catch(() => sleep(5));
      };
      const slow = await me.runBlock(PAGE, { block: 2, waitSeconds: 0 });
      confirmed.runs.set(slow.runId, 'interrupted');
      void repeat(async () => {
        const line = `Line ${++lines}.`;
        tab.add(line);
        await tab.stored();
        confirmed.lines.push(line);
        await sleep(10);
      });
      const writing = repeat(async () => {
        await me.write('counter.txt', `${confirmed.counter + 1}`);
        confirmed.counter++;
      });
      const running = repeat(async () =>
        confirmed.runs.set((await me.runBlock(PAGE, { block: 1 })).runId, 'success'),
      );

      await sleep(random() * 900);
      const processes = descendantsOf(server.pid());
      await server.stop('SIGKILL');
      alive = false;
      tab.close();
      await Promise.all([writing, running]);
      await until(() =>
        ok(!processes.some((pid) => existsSync(`/proc/${pid}/exe`)), 'A process outlived the server'),
      );
      await server.start();

      const text = await me.read(PAGE);
      for (const line of confirmed.lines)
        ok(text.split(line).length === 2, `"${line}" was confirmed, but is not there once`);
      ok(!text.includes('$run:'), 'A $run: was left');
      ok(
        [0, 1].includes(Number(await me.read('counter.txt')) - confirmed.counter),
        'A confirmed write was lost',
      );
      for (const [runId, expected] of confirmed.runs) {
        const { status } = await me.getRun(runId);
        ok(status === expected && !isActive(status), `A run is ${status}, not ${expected}`);
      }
      confirmed.runs.clear();
    }
  } finally {
    await server.close();
  }
  return `${KILLS} kills; ${confirmed.lines.length} confirmed edits and ${confirmed.counter} writes all kept`;
}
