import { join } from 'node:path';
import { startPostgres } from '@/scripts/postgres-cluster';
import { type CommandProcess, startCommand } from '@/tests/command-process';
import { manifest } from '@/tests/pages';
import { type Account, startServerProcess } from '@/tests/server-process';
import { check, median, sample, timed } from '../timing';
import type { Measure } from './types';

const RUNS = 200;
const CONCURRENCY = 5;

async function echo(me: Account, workspace: string, before = ''): Promise<void> {
  const yaml = manifest('bash', `${before}echo ${workspace}`, { workspace: { name: workspace } });
  check((await me.runYaml(yaml, { waitSeconds: 600 })).tasks[0]?.log, `${workspace}\n`);
}

/** Each run has a new workspace, and mostly waits. */
function manyRuns(me: Account, batch: string): Promise<number> {
  return timed(() =>
    Promise.all(Array.from({ length: RUNS }, (_, run) => echo(me, `${batch}-${run}`, 'sleep 2; '))),
  );
}

export const workers: Measure = async () => {
  const postgres = await startPostgres();
  const server = await startServerProcess({ DATABASE_URL: postgres.url });
  const started: CommandProcess[] = [];
  function addWorker(): Promise<void> {
    const env = {
      DATABASE_URL: postgres.url,
      DAMOGRAN_DATA: join(server.dataDir, `worker-${started.length}`),
    };
    const worker = startCommand(['worker', '--concurrency', `${CONCURRENCY}`], env);
    started.push(worker);
    return worker.says('Working for');
  }
  try {
    const me = await server.addPerson();
    // A workspace that is older than the workers stays with the server.
    await echo(me, 'local');
    await addWorker();
    const local: number[] = [];
    const far = await sample(
      100,
      async (index) => {
        const here = await timed(() => echo(me, 'local'));
        if (index >= 20) local.push(here);
        return timed(() => echo(me, 'far'));
      },
      20,
    );
    const one = await manyRuns(me, 'one');
    await Promise.all([addWorker(), addWorker(), addWorker()]);
    const four = await manyRuns(me, 'four');
    return [
      { label: 'What a worker adds to a run', value: median(far) - median(local), unit: 'ms', goal: 15 },
      { label: `${RUNS} runs that wait 2 s, on one worker`, value: one, unit: 'ms' },
      { label: '… on four workers', value: four, unit: 'ms', goal: one / 3.5 },
    ];
  } finally {
    await Promise.all(started.map((worker) => worker.stop()));
    await server.close();
    await postgres.remove();
  }
};
