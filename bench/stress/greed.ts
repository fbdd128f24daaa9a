import { equal, match } from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { limits } from '@/lib/limits';
import { manifest } from '@/tests/pages';
import { startServerProcess } from '@/tests/server-process';
import { sample, timed } from '../timing';

const spinning = (count: number) => `for i in $(seq ${count}); do while :; do :; done & done; wait`;

/** While one person takes all that they can, another's block still runs. */
export async function greed(): Promise<string> {
  const server = await startServerProcess();
  try {
    const [greedy, modest] = [await server.addPerson('greedy', true), await server.addPerson('modest')];
    const start = (code: string, name: string) =>
      greedy.runYaml(manifest('bash', code, { workspace: { name }, task: { deadlineSeconds: 90 } }), {
        waitSeconds: 0,
      });
    let count = 0;
    async function slowest(): Promise<number> {
      const yaml = () =>
        manifest('python', 'import pandas; print(1)', { workspace: { name: `new${count++}` } });
      const times = await sample(3, () =>
        timed(async () => {
          const { status, error } = await modest.runYaml(yaml());
          equal(status, 'success', error);
        }),
      );
      return Math.round(Math.max(...times));
    }
    async function beside(runs: number, code: string): Promise<number> {
      const started = await Promise.all(Array.from({ length: runs }, (_, index) => start(code, `w${index}`)));
      await sleep(8000);
      const ms = await slowest();
      for (const { runId } of started) await greedy.cancel(runId);
      return ms;
    }

    const alone = await slowest();
    const [manyRuns, manyProcesses] = [
      await beside(limits.runsAtOncePerPerson, spinning(1)),
      await beside(1, spinning(200)),
    ];
    const { runId } = await start(
      `for i in $(seq ${2 * limits.processesPerPerson}); do sleep 90 & done; wait`,
      'w0',
    );
    let run = await greedy.getRun(runId);
    for (; run.running; run = await greedy.getRun(runId)) await slowest();
    match(run.error, /processes and threads/);
    return `a first pandas block took ${alone} ms alone, ${manyRuns} ms beside ${limits.runsAtOncePerPerson} busy runs, and ${manyProcesses} ms beside 200 busy processes. A run of too many processes was stopped.`;
  } finally {
    await server.close();
  }
}
