import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { listFences } from '@/lib/workpage/fences';
import type { Client } from './client';
import { block, manifest, page } from './pages';
import { startTestServer, type TestPerson, type TestServer } from './server';

let server: TestServer;
let person: TestPerson;
let me: Client;
let projectId: string;
beforeAll(async () => {
  server = await startTestServer();
  person = await server.addPerson('analyst');
});
beforeEach(async () => {
  projectId = await person.trpc.projects.create.mutate({ name: 'Runs' });
  me = person.in(projectId);
});
afterAll(() => server.close());

const PAGE = 'p.workpage.md';
const writes = (file: string, more = {}) =>
  block('bash', `echo ${file} > ${file}`, { task: { output: file }, ...more });
const forever = 'echo started; sleep 600';
const fences = async (path = PAGE) => listFences(await me.read(path));
const documentId = async (path = PAGE) => (await me.trpc.documents.open.query({ projectId, path })).id;
const shown = async (path = PAGE) =>
  Object.values(
    (await me.trpc.runs.watch.query({ documentId: await documentId(path), cursor: null })).blocks,
  );
const untilTail = (runId: string, line: string) =>
  expect.poll(async () => (await me.getRun(runId)).tail, { timeout: 20_000 }).toContain(line);

describe('sent YAML', () => {
  test('gives the finished shape, and its output can be fetched', async () => {
    const run = await me.runYaml(
      manifest('python', 'open("a.txt", "w").write("hi"); print(6 * 7)', { task: { outputs: ['a.txt'] } }),
    );
    const uri = 'vance-workspace:/work/a.txt';
    expect(run).toEqual({
      ...{ runId: expect.any(String), running: false, status: 'success', success: true, workspace: 'work' },
      tasks: [{ status: 'success', log: '42\n', outputs: [{ path: 'a.txt', uri, mime: 'text/plain' }] }],
    });
    expect(await me.getRun(run.runId)).toEqual(run);
    expect(
      await (await me.rest('GET', `/projects/${projectId}/workspace/file?uri=${uri}&base=`)).text(),
    ).toBe('hi');
  });

  test('that is invalid names its line and runs nothing', async () => {
    const run = await me.runYaml('workspace: {name: w}\ntasks:\n  - type: exec\n    comand: ls\n');
    expect(run).toMatchObject({
      running: false,
      success: false,
      tasks: [],
      error: expect.stringMatching(/line 4/i),
    });
  });

  test('shows its tail while it runs, and stops', async () => {
    const { runId, running } = await me.runYaml(manifest('bash', forever), { waitSeconds: 0 });
    expect(running).toBe(true);
    await untilTail(runId, 'started');
    expect(await me.getRun(runId)).toMatchObject({
      status: 'running',
      currentTaskIndex: 0,
      currentTaskType: 'exec',
    });
    expect(await me.cancel(runId)).toMatchObject({
      status: 'cancelled',
      success: false,
      tasks: [{ log: 'started\n' }],
    });
  });

  test('keeps the start and the end of endless output', async () => {
    const { runId, tasks } = await me.runYaml(manifest('bash', 'seq 1 2000000'));
    expect(tasks[0].log).toMatch(/^1\n2\n[\s\S]*left out[\s\S]*\n2000000\n$/);
    const [view] = (await me.trpc.history.get.query({ runId })).run.tasks;
    expect([view!.logCut, view!.log.length < 20_000]).toEqual([true, true]);
    expect(await me.trpc.runs.log.query({ runId, task: 0 })).toBe(tasks[0].log);
  });

  test('imports in all three forms, and exports as a revision', async () => {
    const other = person.in(await person.trpc.projects.create.mutate({ name: 'Library' }));
    await Promise.all([
      me.write('job/near.txt', 'a'),
      me.write('far.txt', 'b'),
      other.write('lib.txt', 'c'),
      me.write('job/all.txt', ''),
    ]);
    const from = [
      'vance:near.txt',
      'vance:/far.txt',
      `vance://${other.projectId}/lib.txt`,
      'vance://Library/lib.txt',
    ];
    const yaml = manifest('bash', 'cat 0 1 2 3 > all', {
      import: from.map((uri, index) => ({ from: uri, to: `${index}` })),
      export: [{ from: 'all', to: 'vance:all.txt' }],
    });
    expect(await me.runYaml(yaml, { composeBasePath: 'job' })).toMatchObject({ success: true });
    expect(await me.read('job/all.txt')).toBe('abcc');
    expect(await me.trpc.revisions.list.query({ documentId: await documentId('job/all.txt') })).toHaveLength(
      2,
    );
  });
});

describe('a stored block', () => {
  test('gets $run: and then $output:, and what was handwritten keeps its bytes', async () => {
    const odd =
      '```vance-compose\n# mine\nworkspace:   {name: work}\ntasks: [{type: exec, command: "echo 1 > n", output: n}]\n```';
    const text = page('Intro  *text*', odd, block('bash', forever));
    await me.write(PAGE, text);
    expect(await me.runBlock(PAGE, { block: 1 })).toMatchObject({ success: true });
    const { runId } = await me.runBlock(PAGE, { block: 2, waitSeconds: 0 });
    expect((await fences()).map((fence) => fence.managed)).toEqual([
      { output: [{ path: 'n', uri: 'vance-workspace:/work/n' }] },
      { run: { id: runId, startedAt: expect.any(String) } },
    ]);
    expect((await fences()).map((fence) => fence.source)).toEqual(
      listFences(text).map((fence) => fence.source),
    );
    await me.cancel(runId);
    await me.trpc.runs.clear.mutate({ documentId: await documentId() });
    expect(await me.read(PAGE)).toBe(text);
    expect(await shown()).toEqual([]);
    expect(await me.trpc.revisions.list.query({ documentId: await documentId() })).toHaveLength(1);
  });

  test('in a compose document is written back by block-run, but not by run', async () => {
    const yaml = manifest('bash', 'echo 1 > n', { task: { output: 'n' } });
    await me.write('job.compose.yaml', yaml);
    expect(
      await me.json('POST', '/compose/run', { projectId, composePath: 'job.compose.yaml' }),
    ).toMatchObject({ success: true });
    expect(await me.read('job.compose.yaml')).toBe(yaml);
    await me.runBlock('job.compose.yaml');
    expect(await me.read('job.compose.yaml')).toMatch(/\n# generated.*\n\$output:\n/);
  });

  test('keeps its own copy of an output, and its log, through a later run and a restart', async () => {
    await me.write(PAGE, page(block('bash', 'echo first | tee n.txt', { task: { output: 'n.txt' } })));
    await me.runBlock(PAGE);
    await me.runYaml(manifest('bash', 'echo second > n.txt'));
    await server.restart();
    const { id, tasks } = (await shown())[0]!.run!;
    expect(tasks[0]!.log).toBe('first\n');
    expect(
      await (
        await me.rest('GET', `/compose/run/${id}/outputs/${tasks[0]!.outputs[0]!.blob!.hash}/n.txt`)
      ).text(),
    ).toBe('first\n');
  });

  test('that fails loses its $output: and shows the error with its own line', async () => {
    await me.write(
      PAGE,
      page(
        block('python', 'import os\nassert not os.path.exists("n"), "again"\nopen("n", "w")', {
          task: { output: 'n' },
        }),
      ),
    );
    await me.runBlock(PAGE);
    expect(await me.runBlock(PAGE)).toMatchObject({ status: 'failure' });
    expect((await fences())[0]!.managed).toBeNull();
    expect((await shown())[0]!.run!.tasks[0]).toMatchObject({
      error: expect.stringContaining('again'),
      errorLine: 2,
    });
  });

  test('that is edited, moved and copied while it runs keeps the edit, and only it gets the result', async () => {
    const script = 'echo one > n.txt # a script that is long enough to be recognised after an edit';
    const slow = block('bash', script, { task: { output: 'n.txt' } });
    const holder = await me.runYaml(manifest('bash', forever), { waitSeconds: 0 });
    await me.write(PAGE, page(slow, 'Prose', writes('other')));
    const { runId, status } = await me.runBlock(PAGE, { block: 1, waitSeconds: 0 });
    expect(status).toBe('queued');
    const running = /```vance-compose-bash[\s\S]*?```/.exec(await me.read(PAGE))![0];
    await me.write(PAGE, page('Prose', writes('other'), running.replace('echo one', 'echo two')));
    await me.trpc.documents.duplicate.mutate({ projectId, path: PAGE });
    await me.cancel(holder.runId);
    await expect.poll(async () => (await me.getRun(runId)).status, { timeout: 20_000 }).toBe('success');
    await expect
      .poll(fences)
      .toMatchObject([
        { managed: null },
        { source: expect.stringContaining('echo two'), managed: { output: [{ path: 'n.txt' }] } },
      ]);
    expect(await shown()).toMatchObject([
      { run: { id: runId }, outOfDate: expect.stringContaining('edited') },
    ]);
    expect((await fences('p-2.workpage.md')).map((fence) => fence.managed)).toEqual([null, null]);
  });

  test('is interrupted by a restart, and not run again', async () => {
    const text = page(block('bash', `echo x >> count; ${forever}`));
    await me.write(PAGE, text);
    const { runId } = await me.runBlock(PAGE, { waitSeconds: 0 });
    await untilTail(runId, 'started');
    await server.restart();
    expect(await me.getRun(runId)).toMatchObject({ status: 'interrupted', tasks: [{ log: 'started\n' }] });
    expect(await me.read(PAGE)).toBe(text);
    expect((await me.runYaml(manifest('bash', 'cat count'))).tasks[0].log).toBe('x\n');
  });

  test('must be named when the page has several, and must exist', async () => {
    await me.write(PAGE, page(writes('a'), writes('b')));
    await expect(me.runBlock(PAGE)).rejects.toThrow(/400.*has 2 compose blocks/);
    await expect(me.runBlock(PAGE, { block: 3 })).rejects.toThrow(/404.*no block 3/);
  });

  test('wakes a held poll with only what changed', async () => {
    await me.write(PAGE, page(writes('a'), writes('b')));
    await me.runBlock(PAGE, { block: 1 });
    const id = await documentId();
    const { cursor } = await me.trpc.runs.watch.query({ documentId: id, cursor: null });
    const held = me.trpc.runs.watch.query({ documentId: id, cursor });
    const { runId } = await me.runBlock(PAGE, { block: 2 });
    const news = await held;
    expect([news.full, Object.values(news.blocks).map((state) => state.run?.id)]).toEqual([false, [runId]]);
  });

  test('keeps its state when the page is renamed, apart from the page beside it', async () => {
    const counting = page(
      block('python', 'state["n"] = state.get("n", 0) + 1\nprint(state["n"])', {
        state: [{ type: 'python', header: '' }],
      }),
    );
    const count = async (path: string) => (await me.runBlock(path)).tasks[0].log;
    await Promise.all([me.write(PAGE, counting), me.write('other.workpage.md', counting)]);
    expect([await count(PAGE), await count('other.workpage.md')]).toEqual(['1\n', '1\n']);
    await me.trpc.apps.move.mutate({ projectId, from: PAGE, to: 'renamed.workpage.md' });
    await me.write(PAGE, counting);
    expect([await count('renamed.workpage.md'), await count(PAGE)]).toEqual(['2\n', '1\n']);
  });
});

describe('Run All Until', () => {
  test('skips autoRun: false, writes nothing for a fixed output, and ends at its block', async () => {
    const fixed = { output: [{ path: 'c', uri: 'vance-workspace:/work/c' }] };
    await me.write(PAGE, page(writes('a'), writes('b', { autoRun: false }), writes('c', fixed), writes('d')));
    const run = await me.runBlock(PAGE, { block: 3, until: true });
    expect(run).toMatchObject({
      running: false,
      success: true,
      blocks: [{ success: true }, { status: 'skipped' }, { success: true }],
    });
    expect((await fences()).map((fence) => fence.managed !== null)).toEqual([true, false, false, false]);
    expect(await me.getRun(run.runId)).toEqual(run);
  });

  test('stops at a failure that a state footer follows', async () => {
    const failing = block('bash', 'ls no-such-dir', { state: [{ type: 'exec', footer: 'echo footer' }] });
    await me.write(PAGE, page(failing, writes('late')));
    const { success, blocks } = await me.runBlock(PAGE, { until: true });
    expect([success, blocks[0].tasks[0].error, blocks[1]]).toEqual([
      false,
      expect.stringContaining('2'),
      { status: 'skipped' },
    ]);
  });

  test('says where it is, and Stop ends all of it', async () => {
    await me.write(PAGE, page(writes('a'), block('bash', forever), writes('late')));
    const { runId } = await me.runBlock(PAGE, { until: true, waitSeconds: 0 });
    await expect
      .poll(async () => (await me.getRun(runId)).blocks[1]?.tail, { timeout: 20_000 })
      .toEqual(['started']);
    const { pageRuns } = await me.trpc.runs.watch.query({ documentId: await documentId(), cursor: null });
    expect(pageRuns).toMatchObject([{ id: runId, current: 1, blockIds: { length: 3 } }]);
    const { status, blocks } = await me.cancel(runId);
    expect([status, ...blocks.map((one: { status: string }) => one.status)]).toEqual([
      'cancelled',
      'success',
      'cancelled',
      'skipped',
    ]);
  });
});

test('half a line shows at once, and a flood of lines keeps its order with other output', async () => {
  const waiting = await me.runYaml(
    manifest('python', 'import time\nprint("half", end="")\ntime.sleep(600)'),
    { waitSeconds: 0 },
  );
  await untilTail(waiting.runId, 'half');
  await me.cancel(waiting.runId);
  const code = 'import os\nfor n in range(9000): print(n)\nos.system("echo child")\nprint("last", end="")';
  const { tasks } = await me.runYaml(manifest('python', code));
  expect(tasks[0].log).toBe(`${Array.from({ length: 9000 }, (_, n) => n).join('\n')}\nchild\nlast`);
});
