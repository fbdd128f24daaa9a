import { Readable } from 'node:stream';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from '@/lib/ledger/fields';
import { resultProblems } from '@/lib/ledger/result';
import { workSchema } from '@/lib/ledger/work';
import { block, page } from './pages';
import { startTestServer, type TestPerson, type TestServer } from './server';
import { verifying } from './verify/kit';

let server: TestServer;
let owner: TestPerson;
let other: TestPerson;
let apps = 0;
beforeAll(async () => {
  server = await startTestServer();
  [owner, other] = [await server.addPerson('Owner'), await server.addPerson('Other')];
});
afterAll(() => server.close());

const slowly = { timeout: 20_000 };
const gate = (script: string, more = {}) => block('bash', script, { gate: true, ...more });

async function appWith(...parts: string[]) {
  const app = `app${++apps}`;
  const path = `${app}/page.workpage.md`;
  await owner.write(`${app}/_app.yaml`, 'title: App\n');
  await owner.write(path, page(...parts));
  const { id: documentId } = await owner.trpc.documents.open.query({ projectId: owner.projectId, path });
  const composeYaml = (command: string) =>
    JSON.stringify({ workspace: { name: 'work' }, tasks: [{ type: 'exec', command }] });
  return {
    ...{ app, path, documentId, ...verifying(owner, path) },
    start: (command: string, more = {}) =>
      owner.runYaml(composeYaml(command), { composeBasePath: app, ...more }),
    async shell(command: string): Promise<string> {
      return (await owner.runYaml(composeYaml(command), { composeBasePath: app })).tasks[0].log;
    },
    async joinedAs(role: string) {
      await owner.share(other.email, role, app);
      return verifying(other.in(owner.projectId), path);
    },
  };
}

test('a page is verified until an input changes, and the verdict names that input', async () => {
  const copy = { import: [{ from: 'vance:in.txt', to: 'in.txt' }], task: { output: 'out.txt' } };
  const it = await appWith(
    '---\nparams: { size: 1 }\n---',
    block('bash', 'cp in.txt out.txt', copy),
    block('bash', 'exit 1', { autoRun: false }),
    gate('grep one out.txt'),
  );
  await owner.write(`${it.app}/in.txt`, 'one');
  expect(await it.check()).toEqual({ status: 'never_run' });
  expect(await it.run()).toMatchObject({
    status: 'verified',
    phases: [{ status: 'complete' }, { status: 'skipped', notes: [expect.stringContaining('autoRun')] }, {}],
    gates: [{ status: 'passed', log: 'one\n' }],
  });
  const { work, result } = await it.record();
  expect(resultProblems(parse(workSchema, work, 'The record'), result)).toEqual([]);

  const text = await owner.read(it.path);
  await owner.trpc.runs.clear.mutate({ documentId: it.documentId });
  await owner.write(it.path, `${text}\nMore prose.\n`);
  expect((await it.check()).status).toBe('verified');

  await owner.write(it.path, text.replace('grep one', 'grep on'));
  await owner.write(`${it.app}/in.txt`, 'two');
  await owner.trpc.params.set.mutate({ documentId: it.documentId, values: { size: 2 } });
  expect(await it.check()).toMatchObject({
    status: 'out_of_date',
    changed: [
      'Block 3 was changed.',
      `The imported document ${it.app}/in.txt was changed.`,
      'The parameter "size" was changed.',
    ],
  });
  await owner.write(it.path, text);
  await owner.write(`${it.app}/in.txt`, 'one');
  await owner.trpc.params.set.mutate({ documentId: it.documentId, values: { size: 1 } });

  const watch = (cursor: string | null) =>
    owner.trpc.verify.watch.query({ documentId: it.documentId, cursor });
  const before = await watch(null);
  expect(before.verdict?.status).toBe('verified');
  const next = watch(before.cursor);
  await it.shell('chmod +x out.txt');
  expect((await next).verdict?.changed).toEqual(['"out.txt" in the workspace "work" was changed.']);
  const seen = await (await it.joinedAs('viewer')).check();
  expect([seen.changed, seen.gates[0]?.log]).toEqual([
    ['A file in the workspace "work" was changed.'],
    undefined,
  ]);
});

test('a gate counts only for the final files', async () => {
  const broken = await appWith(gate('test ! -e bad'), block('bash', 'touch bad'));
  expect(await broken.run()).toMatchObject({ status: 'incomplete', gates: [{ status: 'failed' }] });

  const restless = await appWith(gate('echo again >> log.txt'));
  expect((await restless.run()).phases[0]?.notes).toEqual(['"log.txt" in the workspace "work" was changed.']);
  await owner.write(
    restless.path,
    page('---\nverify: { excluded: [log.txt] }\n---', gate('echo again >> log.txt')),
  );
  expect((await restless.run()).status).toBe('verified');

  const skipped = await appWith(block('bash', ':'), gate(':', { autoRun: false }));
  expect(await skipped.run()).toMatchObject({ status: 'incomplete', gates: [{ status: 'unavailable' }] });
});

test('a failed gate puts back only what its block owns, and Resume repeats no closed phase', async () => {
  const it = await appWith(
    '---\nverify: { excluded: [flags] }\n---',
    block('bash', 'mkdir -p src flags; echo first > src/a; echo first > src/b; echo ran >> count'),
    block('bash', 'echo second > src/a; echo second > src/b; touch src/new foreign', { owns: ['src'] }),
    gate('test -e flags/go || { echo later > src/b; exit 1; }'),
  );
  const failed = await it.run();
  expect(failed).toMatchObject({ status: 'incomplete', resumable: true });
  expect(failed.phases[1]?.notes).toEqual([
    expect.stringMatching(/^Conflict: "src\/b"/),
    '"src/a" was put back.',
    '"src/new" was put back.',
  ]);
  expect(await it.shell('cat src/*; ls foreign; touch flags/go stray')).toBe('first\nlater\nforeign\n');

  await expect(it.run({ resume: true })).rejects.toThrow(/409.*stray/);
  await it.shell('rm stray');
  await expect((await it.joinedAs('editor')).run({ resume: true })).rejects.toThrow(/409.*somebody else/);
  expect(await it.run({ resume: true })).toMatchObject({ status: 'verified', runId: failed.runId });
  expect(await it.shell('cat count src/a')).toBe('ran\nsecond\n');
});

test('a page with variables is resumed without them, unless a complete block made some that others may need', async () => {
  const head = '---\nvariables: true\nverify: { excluded: [go] }\n---';
  const waiting = block('python', 'assert "seen" not in dir()\nseen = True\nopen("go").close()');
  const elsewhere = block('python', 'seen = True', { workspace: { name: 'other' } });
  const it = await appWith(head, block('bash', ':'), elsewhere, waiting, block('python', 'assert seen'));
  expect(await it.run()).toMatchObject({ status: 'incomplete', resumable: true });
  await it.shell('touch go');
  expect((await it.run({ resume: true })).status).toBe('verified');

  for (const rest of [[waiting], [block('python', 'assert n', { gate: true }), block('bash', 'exit 1')]]) {
    const needy = await appWith(head, block('python', 'n = 1'), ...rest);
    expect(await needy.run()).toMatchObject({ status: 'incomplete', resumable: false });
    await expect(needy.run({ resume: true })).rejects.toThrow(/409.*variables of Block 1/);
  }
});

test('other runs wait, and an import that is edited meanwhile leaves the page out of date', async () => {
  const wait = 'touch begun; until test -e go; do sleep 0.05; done';
  const it = await appWith(
    block('bash', wait, { import: [{ from: 'vance:in.txt', to: 'in.txt' }] }),
    gate('test ! -e intruder'),
  );
  await owner.write(`${it.app}/in.txt`, 'one');
  expect((await it.run({ waitSeconds: 0 })).status).toBe('running');
  await expect(it.run()).rejects.toThrow(/under way/);
  const { scope } = await server.services.db.run.findFirstOrThrow({ where: { documentId: it.documentId } });
  const { runner } = server.services;
  const begun = () => runner.snapshotFiles(scope, 'work', { paths: ['begun'], excluded: [] });
  await expect.poll(begun, slowly).toHaveLength(1);
  await it.start('touch intruder', { waitSeconds: 0 });
  const upload = `/projects/${owner.projectId}/workspace/file?base=${it.app}&uri=vance-workspace:/work/mine`;
  expect((await owner.rest('PUT', upload, 'mine')).status).toBe(409);
  await expect(
    owner.trpc.workspaces.remove.mutate({ documentId: it.documentId, workspace: 'work', path: 'begun' }),
  ).rejects.toThrow(/verified run is using/);
  await owner.write(`${it.app}/in.txt`, 'two');
  await runner.writeFile(scope, 'work', 'go', Readable.from([]));
  await expect.poll(it.check, slowly).toMatchObject({
    status: 'out_of_date',
    changed: [expect.stringContaining('in.txt was changed')],
  });
  expect(await it.shell('ls intruder')).toBe('intruder\n');
});

test('a stopped run is put back, and a page that cannot be verified is refused before it runs', async () => {
  const it = await appWith(block('bash', 'touch made; echo begun; sleep 600', { owns: ['made'] }));
  await it.run({ waitSeconds: 0 });
  const tails = async () =>
    JSON.stringify(await owner.trpc.runs.watch.query({ documentId: it.documentId, cursor: null }));
  await expect.poll(tails, slowly).toContain('begun');
  await owner.json('POST', '/verify/cancel', it.key);
  await expect
    .poll(it.check, slowly)
    .toMatchObject({ status: 'incomplete', phases: [{ notes: ['"made" was put back.'] }] });

  for (const [part, message] of [
    ['Only prose.', /no compose blocks/],
    [gate(':', { owns: ['a'] }), /a gate only checks/],
    [gate(':', { workspace: { name: 'work', target: 'CLIENT' } }), /WORK target/],
    [`---\nverify: { exclude: [a] }\n---\n\n${gate(':')}`, /exclude/],
  ] as const) {
    await owner.write(it.path, page(part));
    await expect(it.run()).rejects.toThrow(message);
  }
});
