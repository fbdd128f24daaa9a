import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { isActive } from '@/lib/runs/types';
import { block, manifest, page } from '@/tests/pages';
import { addEditors } from '../people';
import { reading, withStall } from '../stalls';
import { check, median, sample, timed } from '../timing';
import type { Measure, Reading } from './types';

const PATH = 'running.workpage.md';

/** The pause is the least that a person takes between two runs, in which the next process is started. */
export async function usually(label: string, work: () => Promise<void>): Promise<Reading> {
  const once = () => sleep(500).then(() => timed(work));
  return { label, value: median(await sample(7, once, 1)), unit: 'ms' };
}

export const languages: Measure = async ({ me }) => {
  const scripts = { bash: 'echo 42', js: 'console.log(42)', r: 'cat(42, "\\n", sep = "")' } as const;
  const readings = [];
  for (const language of ['bash', 'js', 'r'] as const) {
    const run = async () =>
      check((await me.runYaml(manifest(language, scripts[language]))).tasks[0].log, '42\n');
    readings.push(await usually(`A ${language} block through REST`, run));
  }
  const pandas = (index: number) =>
    block('python', `import pandas as pd\nprint(pd.Series([${index}, 1]).sum())`);
  await me.write(PATH, page(...Array.from({ length: 20 }, (_, index) => pandas(index))));
  const runAll = async () =>
    check((await me.runBlock(PATH, { until: true })).blocks[19].tasks[0].log, '20\n');
  return [
    ...readings,
    await reading('20 blocks that each import pandas, cold', runAll),
    await usually('… warm', runAll),
  ];
};

export const interfaces: Measure = async ({ server, me }) => {
  const { projectId, headers } = me;
  await me.write(PATH, page(block('python', 'print(42)')));
  const rest = async () => check((await me.runBlock(PATH)).tasks[0].log, '42\n');
  await rest();

  const documentId = (await me.trpc.documents.open.query({ projectId, path: PATH })).id;
  let news = await me.trpc.runs.watch.query({ documentId, cursor: null });
  const [blockId = ''] = Object.keys(news.blocks);
  async function trpc(): Promise<void> {
    const started = await me.trpc.runs.start.mutate({ documentId, blockId });
    for (;;) {
      news = await me.trpc.runs.watch.query({ documentId, cursor: news.cursor });
      const run = news.blocks[blockId]?.run;
      if (run && 'runId' in started && run.id === started.runId && !isActive(run.status))
        return check(run.tasks[0]?.log, '42\n');
    }
  }

  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(
    new StreamableHTTPClientTransport(new URL('/mcp', server.url), { requestInit: { headers } }),
  );
  async function mcp(): Promise<void> {
    const { content } = await client.callTool({
      name: 'compose_block_run',
      arguments: { projectId, path: PATH },
    });
    check(JSON.stringify(content).includes('42'), true);
  }
  const readings = [
    await usually('A stored Python block through REST', rest),
    await usually('… tRPC', trpc),
    await usually('… MCP', mcp),
  ];
  await client.close();
  return readings;
};

export const crowd: Measure = async ({ server, me }) => {
  const people = await addEditors(server, me.projectId, 50);
  const runAll = (count: number) => () =>
    Promise.all(
      people
        .slice(0, count)
        .map(async (one) => check((await one.runYaml(manifest('python', 'print(42)'))).tasks[0].log, '42\n')),
    );
  await me.runYaml(manifest('python', 'pass'));
  return withStall(server.url, async () => [
    await reading('50 people run at once, each in a new workspace', runAll(50)),
    await reading('… again', runAll(50)),
    await reading('… 5 of them', runAll(5)),
  ]);
};
