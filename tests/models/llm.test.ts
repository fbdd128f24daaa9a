import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { useModelServer } from './setup';
import { call, never } from './stand-in';

const scene = useModelServer();

const run = (...tasks: object[]) =>
  scene.owner.runYaml(stringify({ workspace: { name: 'work' }, tasks }), { composeBasePath: 'app' });
const exec = (command: string) => ({ type: 'exec', command });
const llm = (prompt: string, more = {}) => ({ type: 'llm', prompt, output: 'answer.md', ...more });

test('the files that are listed or named are sent, and the answer is written', async () => {
  scene.model.says('Two tides a day.');
  const files = exec(
    "echo high > data.txt; echo low > 'my notes.txt'; echo neap > extra; echo no > other.txt; echo old > answer.md",
  );
  const prompt = 'Summarize "my notes.txt" and data.txt. Write answer.md, e.g. in 2.5 lines.';
  const { tasks } = await run(files, llm(prompt, { inputs: ['extra'] }), exec('cat answer.md'));
  expect(scene.model.last('user')[0]!.match(/(?<=<file path=).*\n.*/g)).toEqual([
    '"extra">\nneap',
    '"my notes.txt">\nlow',
    '"data.txt">\nhigh',
  ]);
  expect(scene.model.heard[0]!.tools).toEqual([]);
  expect(tasks[1].log).toContain('[Sending data.txt]');
  expect(tasks[1].log).toContain('Tokens: 1,200 in, 34 out');
  expect(tasks[1].outputs).toMatchObject([{ uri: 'vance-workspace:/work/answer.md' }]);
  expect(tasks[2].log).toBe('Two tides a day.');
});

test.each([
  ['seq 100000 > in.txt', /"in.txt" is too large for the model: about 196,299 tokens/],
  ["printf 'caf\\xe9' > in.txt", /"in.txt" is not UTF-8/],
  ["printf 'a\\0b' > in.txt", /"in.txt" is not UTF-8/],
  ['true', /"in.txt" does not exist/],
])('an input that cannot be sent whole fails the task: %s', async (command, error) => {
  expect((await run(exec(command), llm('Sum up', { inputs: ['in.txt'] }))).error).toMatch(error);
  expect(scene.model.heard).toEqual([]);
});

test.each([
  [{ text: 'Half', end: 'length' as const }, /cut off/],
  [{ text: 'Half', end: 'dropped' as const }, /broke off/],
  [call('file_read'), /called a tool/],
])('a bad answer leaves the output file alone: %j', async (reply, error) => {
  scene.model.says(reply);
  const result = await run(exec('printf old > answer.md'), llm('Go'));
  expect(result).toMatchObject({ success: false, tasks: [{}, { outputs: [] }] });
  expect(result.error).toMatch(error);
  expect((await run(exec('cat answer.md'))).tasks[0].log).toBe('old');
});

test('a model that stalls meets the deadline', async () => {
  scene.model.says({ text: 'Hm', pause: never });
  expect((await run(llm('Go', { deadlineSeconds: 0.3 }))).status).toBe('timed_out');
});

test("the app's recipe comes before the project's, and must be internal", async () => {
  await scene.owner.write('_recipes/terse.yaml', 'internal: true\npromptPrefix: From the project');
  await run(llm('Go', { recipe: 'terse' }));
  await scene.owner.write(
    'app/_recipes/terse.yaml',
    'internal: true\npromptPrefix: From the app\nparams: {model: small}',
  );
  await run(llm('Go', { recipe: 'terse' }));
  expect(scene.model.heard.map(({ system, body }) => [system, body.model])).toEqual([
    ['From the project', 'stand-in'],
    ['From the app', 'small'],
  ]);
  expect((await run(llm('Go', { recipe: 'arthur' }))).error).toMatch(/needs an internal recipe/);
  expect((await run(llm('Go', { recipe: 'none' }))).error).toMatch(/Create app\/_recipes\/none.yaml/);
});

test("the model's key does not reach a task", async () => {
  const { tasks } = await run(exec('env'));
  expect(tasks[0].log).toContain('PATH=');
  expect(tasks[0].log).not.toContain(scene.model.connection.apiKey);
});
