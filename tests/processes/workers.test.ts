import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { type CommandProcess, startCommand } from '../command-process';
import { call, never, type StandIn, startStandIn } from '../models/stand-in';
import { block, manifest, page } from '../pages';
import { hasPostgres, newPostgresDatabase } from '../postgres';
import { scratchFolder } from '../runner/kit';
import { startTestServer, type TestPerson, type TestServer } from '../server';
import { until } from '../until';

const scratch = scratchFolder();
const workers: Record<string, CommandProcess> = {};
let DATABASE_URL: string;
let model: StandIn;
let server: TestServer;
let me: TestPerson;

function startWorker(name: string, env = {}) {
  workers[name] = startCommand(['worker', '--concurrency', '1'], {
    DATABASE_URL,
    DAMOGRAN_DATA: join(scratch, name),
    ...env,
  });
  return workers[name];
}

/** The data folders that have this workspace. */
function holdersOf(workspace: string) {
  const folders = { server: server.dataDir, a: join(scratch, 'a'), b: join(scratch, 'b') };
  return Object.entries(folders).flatMap(([name, folder]) => {
    const root = join(folder, 'workspaces');
    const scopes = existsSync(root) ? readdirSync(root) : [];
    return scopes.some((scope) => existsSync(join(root, scope, workspace))) ? name : [];
  });
}

const bash = (name: string, command: string, more = {}) =>
  me.runYaml(manifest('bash', command, { workspace: { name } }), more);
const printed = async (name: string, command: string) => (await bash(name, command)).tasks[0]?.log;

async function begin(name: string, command: string): Promise<string> {
  const { runId } = await bash(name, `echo begun; ${command}`, { waitSeconds: 0 });
  await until(async () => expect((await me.getRun(runId)).tail).toEqual(['begun']));
  return runId;
}

async function endOf(runId: string) {
  await until(async () => expect((await me.getRun(runId)).running).toBe(false), 50);
  return me.getRun(runId);
}

const fileRoute = (workspace: string, path: string, base = '') =>
  `/projects/${me.projectId}/workspace/file?base=${base}&uri=vance-workspace:/${workspace}/${path}`;

describe.skipIf(!hasPostgres)('two workers with their own data folders (needs PostgreSQL)', () => {
  beforeAll(async () => {
    DATABASE_URL = await newPostgresDatabase();
    model = await startStandIn();
    server = await startTestServer({ DATABASE_URL, ...model.env });
    me = await server.addPerson('owner', true);
    await bash('early', 'echo kept > file');
    await Promise.all(['a', 'b'].map((name) => startWorker(name).says('Working for')));
  });
  afterAll(async () => {
    await server.close();
    await Promise.all(Object.values(workers).map((worker) => worker.stop()));
    model.close();
  });

  test('workspaces are spread and stay put, and their runs keep their order', async () => {
    const sleeping = await begin('one', 'sleep 300');
    const queued = [
      await bash('one', 'echo 1 >> list', { waitSeconds: 0 }),
      await bash('one', 'echo 2 >> list', { waitSeconds: 0 }),
    ];
    expect(await printed('two', 'echo two | tee file')).toBe('two\n');
    await me.cancel(sleeping);
    expect((await endOf(sleeping)).status).toBe('cancelled');
    await endOf(queued[1].runId);
    expect(await printed('one', 'cat list')).toBe('1\n2\n');
    expect(await printed('early', 'cat file')).toBe('kept\n');
    expect([...holdersOf('one'), ...holdersOf('two')].sort()).toEqual(['a', 'b']);
    expect(holdersOf('early')).toEqual(['server']);
    expect(await printed('two', 'seq 2000000')).toMatch(/^1\n2\n[\s\S]*\n2000000\n$/);
  });

  test("a verified run captures and restores a worker's files", async () => {
    const workspace = { name: 'owned' };
    await bash('owned', 'echo old > file');
    const blocks = [
      block('bash', 'echo new > file', { workspace, owns: ['file'] }),
      block('bash', 'exit 1', { workspace, gate: true }),
    ];
    await me.write('owned.workpage.md', page(...blocks));
    const verdict = await me.json('POST', '/verify', { projectId: me.projectId, path: 'owned.workpage.md' });
    expect(verdict).toMatchObject({ status: 'incomplete', resumable: true, gates: [{ status: 'failed' }] });
    expect(await printed('owned', 'cat file')).toBe('old\n');
    expect(holdersOf('owned')).toEqual([expect.stringMatching(/^[ab]$/)]);
  });

  test('documents, secrets, outputs, files and variables cross the gap', async () => {
    const bytes = randomBytes(2_000_000);
    await me.write('app/_app.yaml', 'title: App');
    await me.write('app/in.bin', bytes);
    await me.trpc.secrets.set.mutate({ projectId: me.projectId, name: 'key', value: 'swordfish' });
    expect((await me.rest('PUT', fileRoute('work', 'up.txt', 'app'), 'uploaded')).ok).toBe(true);
    const transfers = {
      import: [{ from: 'vance:in.bin', to: 'in.bin' }],
      export: [{ from: 'in.bin', to: 'vance:out.bin' }],
      task: { secrets: { KEY: 'key' }, output: 'up.txt' },
    };
    const path = 'app/p.workpage.md';
    const blocks = [
      block('bash', 'echo $KEY', transfers),
      block('python', 'total = 41'),
      block('python', 'print(total + 1)'),
    ];
    await me.write(path, `---\nvariables: true\n---\n\n${page(...blocks)}`);
    const ran = await me.runBlock(path, { block: 3, until: true });
    expect(ran.blocks.map(({ tasks }: { tasks: { log: string }[] }) => tasks[0]?.log)).toEqual([
      '***\n',
      '',
      '42\n',
    ]);
    expect(holdersOf('work')).toEqual([expect.stringMatching(/^[ab]$/)]);
    const exported = await (await me.rest('GET', me.documentRoute('app/out.bin'))).arrayBuffer();
    expect(bytes.equals(Buffer.from(exported))).toBe(true);

    const { runId } = ran.blocks[0];
    const hash = (await me.trpc.history.get.query({ runId })).run.tasks[0]?.outputs[0]?.blob?.hash;
    expect(await (await me.rest('GET', `/compose/run/${runId}/outputs/${hash}/up.txt`)).text()).toBe(
      'uploaded',
    );
    const part = await me.rest('GET', fileRoute('work', 'up.txt', 'app'), undefined, { range: 'bytes=2-5' });
    expect(await part.text()).toBe('load');
    expect((await me.rest('GET', fileRoute('work', 'absent', 'app'))).status).toBe(404);
    const documentId = (await me.trpc.documents.open.query({ projectId: me.projectId, path })).id;
    expect(await me.trpc.variables.list.query({ documentId })).toMatchObject([
      { variables: [{ name: 'total' }] },
    ]);
    await me.trpc.workspaces.clear.mutate({ documentId, workspace: 'work' });
    expect(holdersOf('work')).toEqual([]);

    await me.trpc.schedules.set.mutate({ documentId, cron: '0 0 29 2 *', timeZone: 'UTC' });
    const schedule = async () => (await me.trpc.schedules.get.query({ documentId })).schedule;
    await me.rest('PUT', fileRoute('work', 'up.txt', 'app'), 'again');
    await server.services.clock.look(new Date((await schedule())!.nextAt!));
    await until(async () => expect((await schedule())?.lastStatus).toBe('success'));
    expect(holdersOf('work')).toEqual([expect.stringMatching(/^[ab]$/)]);
  });

  test('an agent and the child that it waits for share the only place that a worker has', async () => {
    await me.write('note.txt', 'hello');
    model.says(
      call('doc_read', { path: 'note.txt' }),
      call('file_write', { path: 'made', content: 'it' }),
      'Done',
    );
    const tasks = [
      { type: 'spawn', prompt: 'Look', wait: true, output: 'reply.md' },
      { type: 'exec', command: 'cat made reply.md' },
    ];
    const run = await me.runYaml(stringify({ workspace: { name: 'one' }, session: {}, tasks }));
    expect(run.tasks[1]?.log).toBe('itDone');
    expect(model.last('tool')[0]).toContain('hello');
  });

  test('a worker that is told to stop finishes its run, and keeps its workspaces over a restart', async () => {
    const [name] = holdersOf('two');
    const runId = await begin('two', 'until [ -e go ]; do sleep 0.05; done; echo finished');
    workers[name!]!.signal('SIGTERM');
    await workers[name!]!.says('Stopping');
    expect(await printed('meanwhile', 'echo elsewhere')).toBe('elsewhere\n');
    writeFileSync(
      join(scratch, name!, 'workspaces', `user-${me.projectId}-${me.userId}`, 'two/files/go'),
      '',
    );
    expect((await endOf(runId)).tasks[0].log).toBe('begun\nfinished\n');
    expect(await workers[name!]!.exited).toBe(0);
    expect(await (await me.rest('GET', fileRoute('two', 'file'))).text()).toContain('is offline');

    await startWorker(name!).says('Working for');
    expect(await printed('two', 'cat file')).toBe('two\n');
  });

  test('workers find a restarted server again', async () => {
    const runId = await begin('two', 'sleep 300');
    await server.restart();
    expect((await me.getRun(runId)).status).toBe('interrupted');
    expect(await printed('two', 'cat file')).toBe('two\n');
  });

  test("a killed worker's run is interrupted and not repeated, and its workspace starts afresh", async () => {
    const [name] = holdersOf('one');
    const ask = (more = {}) =>
      me.runYaml(
        manifest('agent', 'Hi', { workspace: { name: 'one' }, session: { recipe: 'arthur' } }),
        more,
      );
    model.says({ text: 'Thinking', pause: never }, 'Answered');
    const { runId } = await ask({ waitSeconds: 0 });
    await until(async () => expect((await me.getRun(runId)).tail.join()).toContain('Thinking'));
    const next = await bash('one', 'ls', { waitSeconds: 0 });
    await workers[name!]!.stop('SIGKILL');

    expect(await endOf(runId)).toMatchObject({
      status: 'interrupted',
      error: expect.stringContaining('was lost'),
      tasks: [{ status: 'interrupted', log: expect.stringContaining('Thinking') }],
    });
    expect(await endOf(next.runId)).toMatchObject({
      status: 'success',
      notice: expect.stringContaining('were lost'),
      tasks: [{ log: '' }],
    });
    expect(holdersOf('one')).toEqual(['a', 'b']);
    expect(model.heard).toHaveLength(1);
    const again = await ask();
    expect([again.status, again.notice]).toEqual(['success', undefined]);

    const client = new Client(DATABASE_URL);
    await client.connect();
    const { rows } = await client.query(
      'SELECT DISTINCT attempts, max_attempts FROM graphile_worker.jobs WHERE locked_at IS NOT NULL',
    );
    await client.end();
    expect(rows).toEqual([{ attempts: 1, max_attempts: 1 }]);
  });

  test('a worker whose tasks would reach more than those of the server is turned away', async () => {
    const worker = startWorker('open', { DAMOGRAN_NETWORK: 'host' });
    expect(await worker.exited).toBe(2);
    expect(worker.printed()).toContain('DAMOGRAN_NETWORK=public');
  });
});
