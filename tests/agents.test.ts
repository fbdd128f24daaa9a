import { expect, test } from 'vitest';
import { parseProcessUri } from '@/lib/agents/process-uri';
import { limits } from '@/lib/limits';
import type { Reply } from './models/protocol';
import { useModelServer } from './models/setup';
import { call, never } from './models/stand-in';
import { block, manifest, page } from './pages';

const scene = useModelServer();
const path = 'app/page.workpage.md';

function say(prompt: string, { session = {}, who = scene.owner, request = {}, task = {} } = {}) {
  const yaml = manifest('agent', prompt, { session: { recipe: 'arthur', ...session }, task });
  return who.runYaml(yaml, { composeBasePath: 'app', ...request });
}
const shell = async (command: string) =>
  (await scene.owner.runYaml(manifest('bash', command), { composeBasePath: 'app' })).tasks[0].log;
const pinOf = (result: { tasks: { outputs: { uri: string }[] }[] }) =>
  parseProcessUri(result.tasks[0]!.outputs[0]!.uri)!;
const unwaited = { request: { waitSeconds: 0 } };

test('an agent works in its workspace and its app, and no further', async () => {
  await scene.owner.write('private.txt', 'Beyond the app');
  scene.model.says(
    { text: 'Counting.', ...call('exec_run', { command: 'seq 3 > n.txt; wc -l < n.txt' }) },
    {
      calls: [
        ['file_read', { path: 'n.txt' }],
        ['doc_write', { path: 'app/count.txt', content: 'three' }],
        ['doc_read', { path: 'private.txt' }],
        ['doc_list', {}],
      ],
    },
    'There are three.',
  );
  const { tasks } = await say('Count');
  const [counted, read, , refused, listed] = scene.model.last('tool');
  expect([JSON.parse(counted!).output, read]).toEqual(['3\n', '1\n2\n3\n']);
  expect(refused).toBe('An agent may use only documents in the app "app".');
  expect(listed).toMatch(/app\/count.txt/);
  expect(listed).not.toMatch(/private/);
  expect(await scene.owner.read('app/count.txt')).toBe('three');
  expect(tasks[0].log).toMatch(
    /^Counting.\n→ exec_run seq 3.*There are three.\nTokens: 3,600 in, 102 out\n$/s,
  );
});

test('a conversation goes on per name and owner, also after a restart, until it is cleaned', async () => {
  const editor = await scene.join('editor');
  const heardAfter = async (...args: Parameters<typeof say>) => {
    expect((await say(...args)).error).toBeUndefined();
    return scene.model.last('user');
  };
  const session = { name: 'plans' };
  expect(await heardAfter('one', { session })).toEqual(['one']);
  expect(await heardAfter('theirs', { session, who: editor })).toEqual(['theirs']);
  expect(await heardAfter('unnamed')).toEqual(['unnamed']);
  expect(await heardAfter('no app', { session, request: { composeBasePath: '' } })).toEqual(['no app']);
  await scene.server.restart();
  expect(await heardAfter('two', { session })).toEqual(['one', 'two']);
  expect(await heardAfter('again')).toEqual(['unnamed', 'again']);
  expect(await heardAfter('three', { session: { ...session, clean: true } })).toEqual(['three']);
  expect(await heardAfter('still theirs', { session, who: editor })).toEqual(['theirs', 'still theirs']);
});

test('turns from two workspaces take the conversation one after the other', async () => {
  scene.model.says(call('exec_run', { command: 'sleep 0.2' }), 'OK');
  const run = (name: string) =>
    scene.owner.runYaml(manifest('agent', name, { workspace: { name }, session: { recipe: 'arthur' } }));
  await Promise.all([run('a'), run('b')]);
  const roles = scene.model.heard.at(-1)!.messages.map(({ role }) => role);
  expect(roles).toEqual(['user', 'assistant', 'tool', 'assistant', 'user']);
});

test('a reader of the page may read the pinned answer, and nothing else that was said', async () => {
  const viewer = await scene.join('viewer');
  const unshared = pinOf(await say('In private'));
  await scene.owner.write(path, page(block('agent', 'In public', { session: { recipe: 'arthur' } })));
  scene.model.says('For everybody');
  const pin = pinOf(await scene.owner.runBlock(path));
  await say('Start over', { session: { clean: true } });
  expect(await scene.owner.read(path)).toContain(`uri: vance-process:${pin.processId}/${pin.messageId}`);

  const route = `/process/${pin.processId}/messages`;
  expect((await viewer.json('GET', route)).messages).toMatchObject([
    { id: pin.messageId, text: 'For everybody' },
  ]);
  expect((await scene.owner.json('GET', route)).messages).toHaveLength(4);
  await expect(viewer.trpc.processes.message.query(unshared)).rejects.toThrow(/not shared/);
});

test("a sessionId continues one's own conversation, and somebody else's is refused", async () => {
  const sessionId = pinOf(await say('Mine')).processId;
  const body = { composeYaml: manifest('agent', 'More'), composeBasePath: 'app', sessionId };
  await scene.owner.runYaml(body.composeYaml, body);
  expect(scene.model.last('user')).toEqual(['Mine', 'More']);
  const editor = await scene.join('editor');
  expect((await editor.rest('POST', '/compose/run', { ...body, projectId: editor.projectId })).status).toBe(
    404,
  );
  expect(scene.model.heard).toHaveLength(2);
});

test("an agent has its runner's rights, and its recipe's tools", async () => {
  await scene.owner.write('app/_recipes/writer.yaml', 'allowedTools: [doc_write]');
  await scene.owner.write(path, page(block('agent', 'Write', { session: { recipe: 'writer' } })));
  scene.model.says(
    {
      calls: [
        ['doc_write', { path: 'app/a.txt', content: '' }],
        ['exec_run', { command: ':' }],
      ],
    },
    'No',
  );
  await (await scene.join('runner')).runBlock(path);
  expect(scene.model.heard[0]!.tools).toEqual(['doc_write']);
  expect(scene.model.last('tool')).toEqual([
    'This needs the editor role, and yours is runner.',
    'There is no tool "exec_run". Use one of: doc_write.',
  ]);
});

test('an agent needs a session with a recipe', async () => {
  expect((await scene.owner.runYaml(manifest('agent', 'Hi'))).error).toMatch(/requires an enabled session/);
  expect((await say('Hi', { session: { enabled: false } })).error).toMatch(/requires an enabled session/);
  expect((await say('Hi', { session: { recipe: undefined } })).error).toMatch(/without a recipe/);
});

test('text is in the tail before the answer is whole', async () => {
  scene.model.says({ text: 'So far so good', pause: never });
  const { runId } = await say('Talk', unwaited);
  await expect.poll(async () => (await scene.owner.getRun(runId)).tail).toEqual(['So far so good']);
  expect((await scene.owner.cancel(runId)).status).toBe('cancelled');
});

test('Stop ends the running tool and the calls behind it, and the conversation goes on', async () => {
  const edits: Reply['calls'] = Array(49).fill(['doc_write', { path: 'app/late.txt', content: '' }]);
  scene.model.says({ calls: [['exec_run', { command: 'sleep 600; touch late.txt' }], ...edits!] }, 'OK');
  const { runId } = await say('Loop', unwaited);
  await expect.poll(async () => (await scene.owner.getRun(runId)).tail.join()).toContain('→ exec_run');
  expect((await scene.owner.cancel(runId)).status).toBe('cancelled');
  expect(await shell('ls')).toBe('');
  await expect(scene.owner.read('app/late.txt')).rejects.toThrow(/404/);
  expect((await say('Go on')).success).toBe(true);
});

test('steps and time are capped', async () => {
  scene.model.says({
    calls: Array.from({ length: 50 }, (_, n) => ['file_write', { path: `${n}`, content: '' }]),
  });
  expect((await say('Loop')).error).toMatch(/stopped after 40 tool calls/);
  expect(Number(await shell('ls | wc -l'))).toBe(limits.agentSteps);
  scene.model.says(call('exec_run', { command: 'sleep 600' }));
  expect((await say('Wait', { task: { deadlineSeconds: 0.5 } })).status).toBe('timed_out');
});

test('a malformed call is sent back to the model, three times at most', async () => {
  scene.model.says(call('file_read', '{"path'), call('file_read', { file: 'a' }), 'Mended');
  expect((await say('Read')).success).toBe(true);
  expect(scene.model.last('tool')).toEqual([
    expect.stringMatching(/not a JSON object/),
    expect.stringMatching(/path/),
  ]);
  scene.model.says(call('file_read', '[]'));
  expect((await say('Read')).error).toMatch(/malformed tool calls 3 times/);
  expect(scene.model.heard).toHaveLength(3);
});

test('a secret reaches the commands, but not the model or the conversation', async () => {
  await scene.owner.trpc.secrets.set.mutate({
    projectId: scene.owner.projectId,
    name: 'token',
    value: 'hunter2-secret',
  });
  scene.model.says(call('exec_run', { command: 'echo "is $TOKEN"' }), 'OK');
  const { processId } = pinOf(await say('Show', { task: { secrets: { TOKEN: 'token' } } }));
  expect(scene.model.last('tool')[0]).toContain('is ***');
  expect(JSON.stringify(await scene.owner.json('GET', `/process/${processId}/messages`))).not.toContain(
    'hunter2',
  );
});

test('a long conversation loses its start, also when the model holds less than it should', async () => {
  const long = (word: string) => `${word} ${'x'.repeat(30_000)}`;
  const firstWords = () => scene.model.last('user').map((text) => text.split(' ')[0]);
  for (const word of ['one', 'two']) await say(long(word));
  expect((await say(long('three'))).tasks[0].log).toContain('Earlier messages are left out');
  expect(firstWords()).toEqual(['two', 'three']);
  scene.model.says(
    { refusal: { status: 400, message: 'the request exceeds the available context size' } },
    'OK',
  );
  expect((await say('four')).success).toBe(true);
  expect(firstWords().at(-1)).toBe('four');
  expect(firstWords()).not.toContain('two');
});

test.each(['agent', 'spawn'])(
  'parameters reach the commands of %s tasks, which are told only the names',
  async (type) => {
    const more = { params: { unit: 'metres' }, session: { recipe: 'arthur' }, task: { type, wait: true } };
    await scene.owner.write(path, page('---\nparams: { port: Dover }\n---', block('agent', 'Look', more)));
    scene.model.says(call('exec_run', { command: 'echo "$PARAM_PORT $PARAM_UNIT"' }), 'Seen.');
    await scene.owner.runBlock(path, { params: { port: 'Calais' } });
    expect(JSON.parse(scene.model.last('tool')[0]!).output).toBe('Calais metres\n');
    const first = JSON.stringify(scene.model.heard[0]);
    expect([first.includes('PARAM_PORT'), first.includes('Calais')]).toEqual([true, false]);
  },
);
