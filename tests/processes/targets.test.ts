import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { type CommandProcess, startCommand } from '../command-process';
import { scratchFolder } from '../runner/kit';
import { serve, serveGit } from '../runner/servers';
import { startTestServer, type TestPerson } from '../server';
import { until } from '../until';

const bytes = randomBytes(3_000_000);
const web = await serve((_, response) => response.end(bytes));
const forge = await serveGit('unused');
const server = await startTestServer({ DAMOGRAN_NETWORK_ALLOW: new URL(web.url).host });
afterAll(() => server.close());
const scratch = scratchFolder();
const started: CommandProcess[] = [];
afterEach(() => Promise.all(started.splice(0).map((machine) => machine.stop())));

function start({ token }: { token: string }, args: string[], terminal = false) {
  const dir = join(scratch, randomBytes(4).toString('hex'));
  mkdirSync(dir);
  const env = { DAMOGRAN_TOKEN: token, XDG_CONFIG_HOME: scratch };
  const machine = startCommand(['connect', server.url, '--dir', dir, ...args], env, { terminal });
  started.push(machine);
  return { ...machine, dir };
}

async function connect(person: TestPerson, args = ['--allow', '*'], terminal = false) {
  const machine = start(person, args, terminal);
  await machine.says('Connected');
  return machine;
}

const CLIENT = { name: 'mine', target: 'CLIENT' };
const DAEMON = { name: 'build', target: 'DAEMON' };
const exec = (command: string, task = {}, workspace = CLIENT) =>
  stringify({ workspace, tasks: [{ type: 'exec', command, ...task }] });
const moving = (transfers: object) => stringify({ workspace: CLIENT, ...transfers });

/** A process that has ended may wait a moment to be reaped. */
function isAlive(pid: string) {
  return existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
}

/** Starts children that try to stay behind, and waits until the tail shows their ids. */
async function startChildren(me: TestPerson) {
  const command = 'sleep 300 & a=$!; setsid sleep 300 & echo $a $! $$; wait';
  const { runId } = await me.runYaml(exec(command), { waitSeconds: 0 });
  await until(async () => expect((await me.getRun(runId)).tail).toHaveLength(1));
  const pids: string[] = (await me.getRun(runId)).tail[0].split(' ');
  expect(pids.map(isAlive)).toEqual([true, true, true]);
  return async () => {
    await until(async () => expect((await me.getRun(runId)).running).toBe(false));
    await until(() => expect(pids.filter(isAlive)).toEqual([]));
    return me.getRun(runId);
  };
}

test('a CLIENT runs commands and moves files, for its owner alone', async () => {
  const [me, editor] = [await server.addPerson(), await server.addPerson()];
  expect((await me.runYaml(exec('true'))).error).toContain(`damogran connect ${server.url}`);
  const { dir } = await connect(me);
  await me.write('in.bin', bytes);
  await me.trpc.secrets.set.mutate({ projectId: me.projectId, name: 'key', value: 'hunter2hunter2' });
  const command =
    'cmp a/in.bin web.bin; echo "$KEY [$DAMOGRAN_TOKEN]"; echo err >/dev/stderr; pwd | tee where.txt';
  const run = await me.runYaml(
    moving({
      import: [
        { from: 'vance:in.bin', to: 'a/in.bin' },
        { from: web.url, to: 'web.bin' },
      ],
      tasks: [{ type: 'exec', command, secrets: { KEY: 'key' }, output: 'where.txt' }],
      export: [{ from: 'web.bin', to: 'vance:out.bin' }],
    }),
  );
  expect(run).toMatchObject({ status: 'success', tasks: [{ outputs: [{ path: 'where.txt' }] }] });
  expect(run.tasks[0].log.split('\n')).toEqual([expect.stringMatching(/^[^h]+ \[\]$/), 'err', dir, '']);
  const exported = await (await me.rest('GET', me.documentRoute('out.bin'))).arrayBuffer();
  expect(bytes.equals(Buffer.from(exported))).toBe(true);
  expect(await me.runYaml(exec('exit 3'))).toMatchObject({ status: 'failure', error: 'Exited with code 3.' });
  expect((await me.runYaml(exec('#'.repeat(200_000)))).error).toContain('may have 100 KB');
  expect((await me.runYaml(exec('seq 500000'))).tasks[0].log).toMatch(/\n499999\n500000\n$/);

  await me.share(editor.email, 'editor');
  expect((await editor.in(me.projectId).runYaml(exec('true'))).error).toContain('Your CLIENT is offline');
  expect((await me.trpc.targets.list.query()).targets).toMatchObject([{ dir }]);
  expect((await editor.trpc.targets.list.query()).targets).toEqual([]);

  const outside = join(scratch, 'outside');
  mkdirSync(outside);
  writeFileSync(join(outside, 'private.txt'), 'private');
  symlinkSync(outside, join(dir, 'link'));
  mkdirSync(join(dir, '.git'));
  symlinkSync('.git', join(dir, 'settings'));
  for (const [transfers, words] of [
    [{ import: [{ from: 'vance:in.bin', to: 'link/in.bin' }] }, 'through a link'],
    [{ import: [{ from: `git:${forge.url}/any`, to: 'link' }] }, 'through a link'],
    [{ export: [{ from: 'link/private.txt', to: 'vance:private.txt' }] }, 'through a link'],
    [{ import: [{ from: 'vance:in.bin', to: 'settings/config' }] }, '.git folder'],
    [{ export: [{ from: 'absent', to: 'vance:absent' }] }, 'does not exist'],
  ] as const) {
    expect((await me.runYaml(moving(transfers))).error).toContain(words);
  }
  expect(readdirSync(outside)).toEqual(['private.txt']);

  const repository = forge.repository('notes', { 'a.txt': 'one\n' });
  const roundTrip = moving({
    import: [{ from: `git:${repository.url}`, to: 'repo' }],
    tasks: [{ type: 'exec', command: 'echo two >> repo/a.txt' }],
    export: [{ from: 'repo', to: `git:${repository.url}` }],
  });
  expect(await me.runYaml(roundTrip)).toMatchObject({ status: 'success' });
  expect(repository.git('show', 'main:a.txt')).toBe('one\ntwo');
});

test('Stop, a deadline and a lost machine each end the run and all its processes', async () => {
  const me = await server.addPerson();
  const machine = await connect(me);
  const stopped = await startChildren(me);
  const [active] = await server.services.db.run.findMany({ where: { userId: me.userId } });
  await me.cancel(active!.id);
  expect((await stopped()).status).toBe('cancelled');
  expect((await me.runYaml(exec('sleep 300', { deadlineSeconds: 1 }))).status).toBe('timed_out');
  const { tasks } = await me.runYaml(exec('sleep 300 & echo $!'));
  await until(() => expect(isAlive(tasks[0].log.trim())).toBe(false));

  const restarted = await startChildren(me);
  await server.restart();
  expect((await restarted()).status).toBe('interrupted');
  await machine.says('Connected');

  const lost = await startChildren(me);
  await machine.stop('SIGKILL');
  expect(await lost()).toMatchObject({ status: 'failure', error: expect.stringContaining('went offline') });
});

test('a DAEMON serves its project by its rules, for as long as its token holds', async () => {
  const [me, editor, guest] = [await server.addPerson(), await server.addPerson(), await server.addPerson()];
  await me.write('app/_app.yaml', 'title: App');
  await me.share(editor.email, 'editor');
  await me.share(guest.email, 'editor', 'app');
  const rules = join(scratch, 'rules.yaml');
  writeFileSync(rules, 'allow: [pwd]');
  const machine = await connect(me, ['--daemon', 'build', '--allow', 'echo *', '--permissions', rules]);
  const run = (command: string, person = editor.in(me.projectId)) =>
    person.runYaml(exec(command, {}, DAEMON), { composeBasePath: 'app' });

  expect((await run('echo hello')).tasks[0].log).toBe('hello\n');
  expect((await run('pwd')).tasks[0].log).toBe(`${machine.dir}\n`);
  expect((await run('echo hello; touch made')).error).toContain('does not allow this command');
  const cloning = stringify({ workspace: DAEMON, import: [{ from: `git:${forge.url}/any`, to: 'repo' }] });
  expect((await me.runYaml(cloning)).error).toContain('does not allow this command');
  expect(readdirSync(machine.dir)).toEqual([]);
  expect((await run('pwd', guest.in(me.projectId))).error).toContain('whole project');
  expect((await run('pwd', editor)).error).toContain('The daemon "build" is offline');
  expect((await me.runYaml(exec('pwd'))).error).toContain('Your CLIENT is offline');
  expect((await editor.trpc.targets.list.query()).targets).toMatchObject([{ daemon: 'build' }]);

  const unentitled = start(editor, ['--daemon', 'build', '--project', me.projectId]);
  await start(me, ['--daemon', 'build']).says('already connected');
  expect(await unentitled.exited).toBe(2);
  expect(unentitled.printed()).toContain("Only a project's owner");

  const [token] = await me.trpc.tokens.list.query();
  await me.trpc.tokens.revoke.mutate({ id: token!.id });
  expect(await machine.exited).toBe(2);
  expect(machine.printed()).toContain('does not accept the token');
});

test('the owner answers for each command in the terminal', async () => {
  const me = await server.addPerson();
  const machine = await connect(me, [], true);
  async function ask(file: string) {
    const { runId } = await me.runYaml(exec(`touch ${file}`), { waitSeconds: 0 });
    await machine.says(`| touch ${file}`);
    await machine.says('Run it?');
    return runId;
  }
  const endsAs = (runId: string, status: string) =>
    until(async () => expect((await me.getRun(runId)).status).toBe(status));

  const withdrawn = await ask('withdrawn');
  await me.cancel(withdrawn);
  await machine.says('The question is withdrawn');
  await endsAs(withdrawn, 'cancelled');
  const declined = await ask('declined');
  machine.type('\n');
  await endsAs(declined, 'failure');
  const approved = await ask('approved');
  machine.type('y\n');
  await endsAs(approved, 'success');
  expect(readdirSync(machine.dir)).toEqual(['approved']);
});
