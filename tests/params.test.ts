import { afterAll, beforeAll, expect, test } from 'vitest';
import { block, manifest, page } from './pages';
import { startTestServer, type TestPerson, type TestServer } from './server';

let server: TestServer;
let me: TestPerson;
beforeAll(async () => {
  server = await startTestServer();
  me = await server.addPerson('owner');
});
afterAll(() => server.close());

const HEAD = `---
params:
  who: world
  count: { default: 3, min: 1 }
  loud: false
  region: [north, south]
  day: 2026-03-31
---`;

async function writePage(path: string, ...blocks: string[]) {
  await me.write(path, page(HEAD, ...blocks));
  return (await me.trpc.documents.open.query({ projectId: me.projectId, path })).id;
}
const formOf = async (documentId: string) =>
  (await me.trpc.runs.watch.query({ documentId, cursor: null })).form;

test('values reach each language with their types, and text stays text', async () => {
  const who = `'"$(touch made) \`touch made\` \\ {{x}}\nsecond line`;
  await writePage(
    'all.workpage.md',
    block('bash', 'printf "%s|" "$PARAM_WHO" "$PARAM_COUNT" "$PARAM_LOUD"; ls'),
    block('python', 'import json; print(json.dumps(params))'),
    block('js', 'console.log(JSON.stringify(params))'),
  );
  const { blocks } = await me.runBlock('all.workpage.md', {
    until: true,
    params: { who, count: '4', loud: true },
  });
  const values = { who, count: 4, loud: true, region: 'north', day: '2026-03-31' };
  expect(blocks[0].tasks[0].log).toBe(`${who}|4|true|`);
  expect([JSON.parse(blocks[1].tasks[0].log), JSON.parse(blocks[2].tasks[0].log)]).toEqual([values, values]);
  await server.restart();
  expect((await me.getRun(blocks[0].runId)).params).toEqual(values);
});

test('a parameter named like a variable of the system leaves that alone', async () => {
  const yaml = manifest('bash', 'echo "$PARAM_PATH,$PARAM_BASH_ENV,$BASH_ENV"; ls /dev/null', {
    params: { PATH: 'a', BASH_ENV: 'b' },
  });
  expect((await me.runYaml(yaml, { params: { PATH: '/none' } })).tasks[0].log).toBe('/none,b,\n/dev/null\n');
  await expect(me.runYaml(yaml, { params: { LD_PRELOAD: 'x' } })).rejects.toThrow(
    /400.*no parameter .*LD_PRELOAD/,
  );
});

test('a compose document takes values on both routes, and names the line of a bad declaration', async () => {
  const path = 'a.compose.yaml';
  await me.write(path, manifest('bash', 'echo $PARAM_N', { params: { n: { type: 'number' } } }));
  const sent = await me.json('POST', '/compose/run', {
    projectId: me.projectId,
    composePath: path,
    params: { n: 1 },
  });
  expect([sent.tasks[0].log, (await me.runBlock(path, { params: { n: 2 } })).tasks[0].log]).toEqual([
    '1\n',
    '2\n',
  ]);
  await expect(me.runBlock(path)).rejects.toThrow(/400.*needs a value/);
  await expect(me.runBlock(path, { params: { n: 'two' } })).rejects.toThrow(/400.*must be a number/);
  const bad = await me.runYaml('workspace: { name: w }\nparams:\n  a: 1\n  b: { type: numbr }\n');
  expect(bad.error).toMatch(/line 4.*Parameter "b".*Did you mean "number"/);
});

test("the browser runs with the form's values, and a program with the defaults", async () => {
  const path = 'form.workpage.md';
  const documentId = await writePage(path, block('bash', 'echo $PARAM_WHO $PARAM_COUNT'));
  const { cursor } = await me.trpc.runs.watch.query({ documentId, cursor: null });
  const woken = me.trpc.runs.watch.query({ documentId, cursor });
  await Promise.all([
    me.trpc.params.set.mutate({ documentId, values: { who: 'moon' } }),
    me.trpc.params.set.mutate({ documentId, values: { count: 9 } }),
  ]);
  expect((await woken).form?.params).toHaveLength(5);
  await expect(me.trpc.params.set.mutate({ documentId, values: { count: 0 } })).rejects.toThrow('at least 1');

  const blockId = (await server.services.collab.blocks(documentId))[0]?.id ?? '';
  const { runId } = (await me.trpc.runs.start.mutate({ documentId, blockId })) as { runId: string };
  await expect
    .poll(async () => (await me.getRun(runId)).tasks?.[0].log, { timeout: 20_000 })
    .toBe('moon 9\n');

  expect((await me.runBlock(path, { params: { count: 5 } })).tasks[0].log).toBe('world 5\n');
  await me.write(
    path,
    (await me.read(path)).replace('who: world', 'who: all').replace('default: 3', 'default: 2'),
  );
  expect((await formOf(documentId))?.values).toMatchObject({ who: 'all', count: 5 });

  await me.write(path, (await me.read(path)).replace('min: 1', 'mn: 1'));
  expect((await formOf(documentId))?.problem).toContain('Did you mean "min"?');
  await expect(me.runBlock(path)).rejects.toThrow(/400.*Unknown key/);
});
