import { Readable } from 'node:stream';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { createPolicy } from '@/server/access/policy';
import { type Client, clientFor, PASSWORD } from './client';
import { block, manifest, page } from './pages';
import { startTestServer, type TestPerson, type TestServer } from './server';

let server: TestServer;
let first: TestPerson;
let second: TestPerson;
let owner: Client;
let guest: Client;
let projectId: string;
beforeAll(async () => {
  server = await startTestServer();
  first = await server.addPerson('Owner');
  second = await server.addPerson('Colleague');
});
beforeEach(async () => {
  projectId = await first.trpc.projects.create.mutate({ name: 'Company' });
  [owner, guest] = [first.in(projectId), second.in(projectId)];
  await owner.write('app/_app.yaml', 'title: Shared app\n');
  await owner.write('app-private/salaries.csv', 'private');
});
afterAll(() => server.close());

const PAGE = 'app/p.workpage.md';
const app = () => ({ projectId, app: 'app' });
const give = (role: string | null) => owner.share(second.email, role, 'app');
const importing = (from: string) => block('bash', 'cat got', { import: [{ from, to: 'got' }] });
const workspaceFile = (client: Client, file: string, base = 'app') =>
  client.rest('GET', `/projects/${projectId}/workspace/file?uri=vance-workspace:/work/${file}&base=${base}`);

describe('somebody who was given one app', () => {
  test('sees nothing else of the project', async () => {
    await give('owner');
    const list = await guest.trpc.documents.list.query({ projectId });
    expect(list.map((entry) => entry.path)).toEqual(['app/_app.yaml']);
    expect(await guest.trpc.projects.list.query()).toContainEqual({ id: projectId, name: null, role: null });
    const answerFor = async (path: string) => guest.read(path).catch((error: Error) => error.message);
    expect(await answerFor('app-private/salaries.csv')).toMatch(/^404/);
    expect(await answerFor('app-private/salaries.csv')).toBe(await answerFor('app-private/none.csv'));
    await expect(
      guest.trpc.apps.move.mutate({ projectId, from: 'app-private', to: 'app/mine' }),
    ).rejects.toThrow('not shared');
    expect((await guest.trpc.shares.list.query(app())).map((share) => share.email)).toEqual([second.email]);
  });

  test('cannot reach further through a run', async () => {
    await give('editor');
    await owner.trpc.secrets.set.mutate({ projectId, name: 'bank', value: 'project-wide' });
    const run = (more: Record<string, unknown>) =>
      guest.runYaml(manifest('bash', 'touch out', more), { composeBasePath: 'app' });
    for (const from of [
      'vance:../app-private/salaries.csv',
      'vance:/app-private/salaries.csv',
      'vance://Company/app-private/salaries.csv',
    ]) {
      expect(await run({ import: [{ from, to: 'got' }] })).toMatchObject({
        success: false,
        tasks: [],
        error: expect.stringContaining('not shared'),
      });
    }
    expect(await run({ export: [{ from: 'out', to: 'vance:/app-private/salaries.csv' }] })).toMatchObject({
      success: false,
    });
    expect(await run({ task: { secrets: { KEY: 'bank' } } })).toMatchObject({ success: false, tasks: [] });
    expect(await owner.read('app-private/salaries.csv')).toBe('private');
  });

  test('keeps it through a rename, and has no claim to a later app or an earlier trash in its place', async () => {
    await owner.write('next/_app.yaml', '');
    await owner.write('next/old.txt', 'earlier');
    await owner.trpc.documents.delete.mutate({ projectId, path: 'next/old.txt' });
    await owner.trpc.documents.delete.mutate({ projectId, path: 'next' });
    await give('editor');
    await owner.trpc.apps.move.mutate({ projectId, from: 'app', to: 'next' });
    await owner.write('app/_app.yaml', '');
    expect((await guest.trpc.documents.list.query({ projectId })).map((entry) => entry.path)).toEqual([
      'next/_app.yaml',
    ]);
    expect(await guest.trpc.trash.list.query({ projectId })).toEqual([]);
  });

  test('as a viewer reads outputs, but no other workspace file and no run of sent YAML', async () => {
    await owner.write(
      PAGE,
      page(block('bash', 'echo shown > out.txt; echo raw > raw.txt', { task: { output: 'out.txt' } })),
    );
    await owner.runBlock(PAGE);
    const sent = await owner.runYaml(manifest('bash', 'echo mine'), { composeBasePath: 'app' });
    await give('viewer');
    expect(await (await workspaceFile(guest, 'out.txt')).text()).toBe('shown\n');
    expect((await workspaceFile(guest, 'raw.txt')).status).toBe(403);
    expect((await workspaceFile(owner, 'raw.txt')).status).toBe(200);
    await expect(guest.getRun(sent.runId)).rejects.toThrow(/^404/);
  });

  test("as a viewer reads the run's masked copy of an output, and nothing of a deleted page", async () => {
    await give('viewer');
    await owner.trpc.secrets.set.mutate({ ...app(), name: 'key', value: 'of-the-app' });
    const task = { secrets: { KEY: 'key' }, output: 'out.txt' };
    await owner.write(PAGE, page(block('bash', 'echo "key $KEY" > out.txt', { task })));
    await owner.runBlock(PAGE);
    expect(await (await workspaceFile(guest, 'out.txt')).text()).toBe('key ***\n');
    await owner.trpc.documents.delete.mutate({ projectId, path: PAGE });
    expect((await workspaceFile(guest, 'out.txt')).status).toBe(403);
  });

  test.each([undefined, 'app'])(
    'as a viewer reads a listed file as it is only while there is no secret (of %s)',
    async (area) => {
      await give('viewer');
      const output = [{ path: 'out.txt', uri: 'vance-workspace:/work/out.txt' }];
      const task = { secrets: { KEY: 'key' } };
      await owner.write(PAGE, page(block('bash', ':', { output, task })));
      await owner.runYaml(manifest('bash', 'echo plain > out.txt'), { composeBasePath: 'app' });
      expect(await (await workspaceFile(guest, 'out.txt')).text()).toBe('plain\n');

      await owner.trpc.secrets.set.mutate({ projectId, app: area, name: 'key', value: 'not-for-viewers' });
      await owner.runYaml(manifest('bash', 'echo "$KEY" > out.txt', { task }), { composeBasePath: 'app' });
      expect(await (await workspaceFile(guest, 'out.txt')).text()).toContain('until a run has made it');
      await owner.runBlock(PAGE);
      expect(await (await workspaceFile(guest, 'out.txt')).text()).toBe('***\n');
    },
  );

  test('as a viewer reads no output that was cleared, however often its block had run', async () => {
    await give('viewer');
    await owner.write(PAGE, page(block('bash', 'echo 1 > out.txt', { task: { outputs: ['out.txt'] } })));
    await owner.runBlock(PAGE);
    await owner.runBlock(PAGE);
    expect((await workspaceFile(guest, 'out.txt')).status).toBe(200);
    const { id: documentId } = await owner.trpc.documents.open.query({ projectId, path: PAGE });
    await owner.trpc.runs.clear.mutate({ documentId });
    expect((await workspaceFile(guest, 'out.txt')).status).toBe(403);
  });

  test('cannot declare a file of the app around theirs an output', async () => {
    await give('viewer');
    await owner.write('app/inner/_app.yaml', 'title: Inner\n');
    await owner.share(second.email, 'editor', 'app/inner');
    await owner.runYaml(manifest('bash', 'echo private > raw.txt'), { composeBasePath: 'app' });
    const output = [{ path: 'raw.txt', uri: 'vance-workspace:/work/raw.txt' }];
    await guest.write('app/inner/p.workpage.md', page(block('bash', ':', { output })));
    expect((await workspaceFile(guest, 'raw.txt')).status).toBe(403);
  });

  test('loses a running run and a held poll with the role', async () => {
    await owner.write(PAGE, page(block('bash', 'sleep 600')));
    await give('runner');
    const { runId } = await guest.runBlock(PAGE, { waitSeconds: 0 });
    const { cursor } = await guest.trpc.apps.watch.query({ projectId, cursor: null });
    const held = guest.trpc.apps.watch.query({ projectId, cursor }).catch((error: Error) => error.message);
    await give(null);
    expect(await held).toContain('not shared');
    await expect.poll(async () => (await owner.getRun(runId)).status, { timeout: 20_000 }).toBe('cancelled');
  });
});

test('outside an app, each person has workspaces of their own', async () => {
  await owner.share(second.email, 'editor');
  await owner.runYaml(manifest('bash', 'echo mine > note'));
  expect(await guest.runYaml(manifest('bash', 'cat note'))).toMatchObject({ success: false });
  expect((await workspaceFile(guest, 'note', '')).status).toBe(404);
});

test('outside an app too, a runner reads no workspace file that is not an output', async () => {
  await owner.share(second.email, 'runner');
  await owner.write(
    'p.workpage.md',
    page(block('bash', 'touch raw; echo 1 > out', { task: { output: 'out' } })),
  );
  await guest.runBlock('p.workpage.md');
  expect((await workspaceFile(guest, 'out', '')).status).toBe(200);
  expect((await workspaceFile(guest, 'raw', '')).status).toBe(403);
});

test("an app's secret wins over the project's, and is masked in all that is stored", async () => {
  await owner.trpc.secrets.set.mutate({ projectId, name: 'key', value: 'of-the-project' });
  await owner.trpc.secrets.set.mutate({ ...app(), name: 'key', value: 'of-the-app' });
  await owner.write(
    PAGE,
    page(block('bash', 'echo "$KEY"; echo "$KEY" | rev', { task: { secrets: { KEY: 'key' } } })),
  );
  const run = await owner.runBlock(PAGE);
  expect(run.tasks[0].log).toContain('ppa-eht-fo');
  expect(JSON.stringify(await server.services.db.run.findMany())).not.toContain('of-the-app');
  expect(await owner.trpc.secrets.list.query(app())).toEqual([
    { name: 'key', updatedAt: expect.any(String) },
  ]);
});

test('a secret that one block left in a file is masked when a later one prints it, also after a restart', async () => {
  await owner.trpc.secrets.set.mutate({ projectId, name: 'key', value: 'of-the-project' });
  await owner.trpc.secrets.set.mutate({ projectId, name: 'user', value: 'sales' });
  await owner.write(
    PAGE,
    page(
      block('bash', 'echo "$NAME:$KEY" > login', { task: { secrets: { KEY: 'key', NAME: 'user' } } }),
      block('bash', 'cat login', { task: { output: 'login' } }),
      block('bash', 'echo of-the-project', { workspace: { name: 'other' } }),
    ),
  );
  const { blocks } = await owner.runBlock(PAGE, { until: true });
  expect([blocks[1].tasks[0].log, blocks[2].tasks[0].log]).toEqual(['sales:***\n', 'of-the-project\n']);
  await give('viewer');
  expect(await (await workspaceFile(guest, 'login')).text()).toBe('sales:***\n');
  await server.restart();
  expect((await owner.runBlock(PAGE, { block: 2 })).tasks[0].log).toBe('sales:***\n');
});

test('a project keeps an owner', async () => {
  await expect(owner.share(first.email, 'editor')).rejects.toThrow('needs an owner');
});

describe('a block that reaches beyond its app', () => {
  const attempt = async (path = PAGE, confirm?: string) =>
    (await owner.rest('POST', '/compose/block-run', { projectId, path, confirm })).json();

  test("runs unasked when it is one's own, or stays inside", async () => {
    await give('editor');
    await owner.write(PAGE, page(importing('vance:/app-private/salaries.csv')));
    expect(await attempt()).toMatchObject({ success: true });
    await guest.write(PAGE, page('New prose', importing('vance:/app-private/salaries.csv')));
    expect(await attempt()).toMatchObject({ success: true });
    await guest.write(PAGE, page(importing('vance:_app.yaml')));
    expect(await attempt()).toMatchObject({ success: true });
  });

  test('needs a confirmation of exactly the code that somebody else wrote, also in a copy', async () => {
    await give('editor');
    await guest.write(PAGE, page(importing('vance:/app-private/salaries.csv')));
    const { confirmation } = await attempt();
    expect(confirmation).toMatchObject({
      changedBy: ['Colleague'],
      touches: ['It reads app-private/salaries.csv.'],
    });
    expect(
      await attempt(await owner.trpc.documents.duplicate.mutate({ projectId, path: PAGE })),
    ).toHaveProperty('confirmation');

    await guest.write(
      PAGE,
      page(importing('vance:/app-private/salaries.csv').replace('cat got', 'cat got got')),
    );
    const again = await attempt(PAGE, confirmation.token);
    expect(await attempt(PAGE, again.confirmation.token)).toMatchObject({ success: true });
    expect(await attempt()).toMatchObject({ success: true });
  });

  const prying = importing('vance:/app-private/salaries.csv');

  test('is asked about after a move that makes its paths reach further', async () => {
    await give('editor');
    const [from, to] = ['app/deep/a.compose.yaml', 'app/a.compose.yaml'];
    await guest.write('app/app-private/salaries.csv', 'decoy');
    const source = manifest('bash', 'cat got', {
      import: [{ from: 'vance:../app-private/salaries.csv', to: 'got' }],
    });
    await guest.write(from, source);
    expect(await attempt(from)).toMatchObject({ success: true });
    await guest.trpc.apps.move.mutate({ projectId, from, to });
    expect(await attempt(to)).toHaveProperty('confirmation');
  });

  test("is asked about when one's own run wrote it", async () => {
    await give('editor');
    await guest.write('app/next.txt', page(prying));
    const copying = block('bash', ':', {
      import: [{ from: 'vance:next.txt', to: 'next' }],
      export: [{ from: 'next', to: 'vance:made.workpage.md' }],
    });
    await guest.write(PAGE, page(copying));
    expect(await attempt()).toMatchObject({ success: true });
    expect(await attempt('app/made.workpage.md')).toMatchObject({ confirmation: { changedBy: ['A run'] } });
  });

  test("is asked about when only an app's secret stands before the project's", async () => {
    await give('owner');
    await owner.trpc.secrets.set.mutate({ projectId, name: 'bank', value: 'project-wide' });
    await guest.trpc.secrets.set.mutate({ ...app(), name: 'bank', value: 'decoy' });
    await guest.write(PAGE, page(block('bash', ':', { task: { secrets: { KEY: 'bank' } } })));
    expect(await attempt()).toHaveProperty('confirmation');
  });

  test('is asked about after one has mended the slip that kept it from running', async () => {
    await give('editor');
    await guest.write(PAGE, page(prying.replace('tasks:', 'Tasks:')));
    expect(await attempt()).toMatchObject({ success: false });
    await owner.write(PAGE, page(prying));
    expect(await attempt()).toHaveProperty('confirmation');
  });

  test.each(['page', 'verified'])('is asked about when it was changed during a %s run', async (kind) => {
    await give('editor');
    const waiting = block('bash', 'until [ -e go ]; do sleep 0.05; done');
    await owner.write(PAGE, page(waiting, importing('vance:_app.yaml')));
    const request = { projectId, path: PAGE, until: true, waitSeconds: 0 };
    const { runId } = await owner.json('POST', kind === 'page' ? '/compose/block-run' : '/verify', request);
    const text = await guest.read(PAGE);
    await guest.write(PAGE, text.replace('vance:_app.yaml', 'vance:/app-private/salaries.csv'));
    const { db, runner } = server.services;
    const lastRun = () => db.run.findFirst({ where: { projectId }, orderBy: { seq: 'desc' } });
    await expect.poll(lastRun, { timeout: 20_000 }).toMatchObject({ finishedAt: null });
    await runner.writeFile((await lastRun())!.scope, 'work', 'go', Readable.from([]));
    const state = () =>
      kind === 'page'
        ? owner.getRun(runId)
        : owner.json('GET', `/verify?projectId=${projectId}&path=${PAGE}`);
    await expect.poll(async () => (await state()).status, { timeout: 20_000 }).toMatch(/success|out_of_date/);
    await expect(owner.runBlock(PAGE, { block: 2 })).rejects.toThrow('needs your confirmation');
  });
});

describe('an invitation', () => {
  const invite = async (by = owner) =>
    (await by.trpc.invitations.create.mutate({ ...app(), role: 'runner' })).url.split('/').at(-1)!;
  const nobody = () => clientFor(server.url, projectId, {}).trpc;

  test('makes one account that has only what was shared', async () => {
    const token = await invite();
    expect(await nobody().invitations.describe.query({ token })).toEqual({
      title: 'Shared app',
      role: 'runner',
      inviter: 'Owner',
    });
    await expect(
      nobody().invitations.accept.mutate({ token, account: { email: first.email, password: PASSWORD } }),
    ).rejects.toThrow('already has');
    const account = { email: 'invited@example.com', password: PASSWORD };
    expect(await nobody().invitations.accept.mutate({ token, account })).toEqual({ projectId, path: 'app' });
    await expect(guest.trpc.invitations.accept.mutate({ token })).rejects.toThrow('was used');
    const person = await server.services.db.user.findUniqueOrThrow({ where: { email: account.email } });
    expect(await server.services.policy.grants({ person, publicLinkIds: [] })).toMatchObject([
      { role: 'runner', app: { folder: 'app' } },
    ]);
    await expect(server.services.projects.create({ person, publicLinkIds: [] }, 'Mine')).rejects.toThrow(
      'cannot create',
    );
  });

  test('ends with its time, and with the rights of its sender', async () => {
    const expired = await invite();
    await server.services.db.invitation.updateMany({
      where: { projectId },
      data: { expiresAt: new Date(Date.now() - 1) },
    });
    await give('owner');
    const orphaned = await invite(guest);
    await give('editor');
    for (const token of [expired, orphaned])
      await expect(nobody().invitations.describe.query({ token })).rejects.toThrow('expired');
  });
});

test('a public link reads one app until it is switched off', async () => {
  expect(await owner.trpc.publicLinks.get.query(app())).toBeNull();
  const link = (await owner.trpc.publicLinks.set.mutate({ ...app(), enabled: true }))!;
  expect((await fetch(`${link}x`, { redirect: 'manual' })).status).toBe(404);
  const { headers } = await fetch(link, { redirect: 'manual' });
  expect(headers.get('location')).toBe(`/p/${projectId}/app`);
  const visitor = clientFor(server.url, projectId, { cookie: headers.getSetCookie()[0]!.split(';')[0]! });
  expect(await visitor.read('app/_app.yaml')).toContain('Shared app');
  await expect(visitor.read('app-private/salaries.csv')).rejects.toThrow(/^401/);
  await owner.trpc.publicLinks.set.mutate({ ...app(), enabled: false });
  expect(await owner.trpc.publicLinks.set.mutate({ ...app(), enabled: true })).not.toBe(link);
  await expect(visitor.read('app/_app.yaml')).rejects.toThrow(/^401/);
});

test('without a sandbox, everybody but the first account is a viewer and is told why', async () => {
  const policy = createPolicy({
    ...server.services,
    confinement: { mode: 'unavailable', reason: 'none here' },
  });
  const runInOwnProject = async ({ userId, projectId }: TestPerson) => {
    const person = await server.services.db.user.findUniqueOrThrow({ where: { id: userId } });
    return policy.require({ person, publicLinkIds: [] }, 'run', { projectId, path: 'x' });
  };
  expect(await runInOwnProject(first)).toMatchObject({ role: 'owner' });
  await expect(runInOwnProject(second)).rejects.toThrow('no sandbox');
});
