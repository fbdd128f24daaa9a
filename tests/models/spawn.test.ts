import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { useModelServer } from './setup';
import { call, never } from './stand-in';

const scene = useModelServer();

const run = (tasks: object[], top = {}, request = {}) =>
  scene.owner.runYaml(stringify({ workspace: { name: 'work' }, session: {}, tasks, ...top }), request);
const spawn = (more = {}) => ({ type: 'spawn', prompt: 'Look', ...more });
const childrenOf = (parentId: string) => scene.server.services.db.run.findMany({ where: { parentId } });

test.each(['temp', 'ephemeral'])(
  'a child that is waited for shares the %s workspace, and its reply is captured',
  async (type) => {
    scene.model.says(
      call('file_read', { path: 'in.txt' }),
      ({ messages }) => `It says ${messages.at(-1)!.text}`,
    );
    const { runId, tasks } = await run(
      [
        { type: 'exec', command: 'printf hello > in.txt' },
        spawn({ wait: true, output: 'reply.md' }),
        { type: 'exec', command: 'cat reply.md' },
      ],
      { workspace: { name: 'work', type } },
    );
    expect(tasks[1].log).toContain('→ file_read in.txt');
    expect(tasks[1].outputs).toMatchObject([
      { uri: expect.stringMatching(/^vance-process:/) },
      { path: 'reply.md' },
    ]);
    expect(tasks[2].log).toBe('It says hello');
    expect(await childrenOf(runId)).toMatchObject([{ status: 'success' }]);
  },
);

test('each child starts with no memory, and keeps a file that it wrote', async () => {
  scene.model.says('First', call('file_write', { path: 'report.md', content: 'The report' }), 'Done');
  const waited = spawn({ wait: true, output: 'report.md' });
  const { tasks } = await run([waited, waited, { type: 'exec', command: 'cat report.md' }]);
  expect(scene.model.last('user')).toEqual(['Look']);
  expect(tasks[2].log).toBe('The report');
});

test('a child outlives its parent as a run of its own, which can be stopped', async () => {
  scene.model.says({ text: 'Working', pause: never });
  const { runId, success, tasks } = await run([spawn()]);
  const [child] = await childrenOf(runId);
  expect([success, tasks[0].log]).toEqual([true, `Started the agent as run ${child!.id}.\n`]);
  await expect.poll(async () => (await scene.owner.getRun(child!.id)).tail).toEqual(['Working']);
  expect((await scene.owner.cancel(child!.id)).status).toBe('cancelled');
});

test('stopping the parent stops the child that it waits for', async () => {
  scene.model.says({ text: 'Working', pause: never });
  const { runId } = await run([spawn({ wait: true })], {}, { waitSeconds: 0 });
  await expect.poll(async () => (await scene.owner.getRun(runId)).tail).toEqual(['Working']);
  expect((await scene.owner.cancel(runId)).status).toBe('cancelled');
  expect(await childrenOf(runId)).toMatchObject([{ status: 'cancelled' }]);
});

test('a spawn fails without a session, with an unknown recipe, and with a failed child', async () => {
  expect((await run([spawn()], { session: undefined })).error).toMatch(/requires a process context/);
  expect((await run([spawn({ recipe: 'none' })])).error).toMatch(/no recipe "none"/);
  scene.model.says({ text: 'Hal', end: 'length' });
  expect((await run([spawn({ wait: true })])).error).toMatch(/gave no reply.*cut off/);
});
