import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { atLeast, type Role, roles } from '@/lib/documents/types';
import { API_ROOT } from '@/lib/documents/url';
import { startWork } from '@/lib/ledger/rules';
import { createRest } from '@/server/api/rest';
import { appRouter } from '@/server/api/trpc/root';
import { bindingOf } from '@/server/runner/evidence/snapshot';
import { storedRecords } from '@/server/verify/service/records';
import { type Needs, procedureRules, routeRules, type Scene } from './access-rules';
import { block, page } from './pages';
import { startTestServer, type TestPerson, type TestServer } from './server';

interface Caller {
  name: string;
  headers: Record<string, string>;
  person?: TestPerson;
  admin?: boolean;
  /** A role on the scene's app, on another app of its project, or on the project. */
  share?: { role: Role; app?: string };
}

let server: TestServer;
let maker: TestPerson;
let outsider: TestPerson;
let callers: Caller[] = [];

beforeAll(async () => {
  server = await startTestServer();
  [maker, outsider] = [await server.addPerson(), await server.addPerson()];
  const add = async (name: string, more: Partial<Caller>) => {
    const person = await server.addPerson('caller', more.admin);
    callers.push({ name, person, headers: person.headers, ...more });
  };
  callers.push(
    { name: 'nobody', headers: {} },
    { name: 'a wrong token', headers: { authorization: 'Bearer wrong' } },
  );
  callers.push({ name: 'a public link', headers: {}, share: { role: 'viewer', app: 'app' } });
  await add('a stranger', {});
  await add('an admin', { admin: true });
  await add('the owner of another app', { share: { role: 'owner', app: 'other' } });
  for (const role of roles) await add(`app ${role}`, { share: { role, app: 'app' } });
  for (const role of roles) await add(`project ${role}`, { share: { role } });
  // The policy is the same code on both databases. The second round is for each procedure's own queries.
  const few = ['a public link', 'a stranger', 'an admin', 'project owner'];
  if (inject('database') === 'postgresql') callers = callers.filter(({ name }) => few.includes(name));
});
afterAll(() => server.close());

/** Serves one rule after another, until a rule may have changed it. */
let intactScene: Scene | undefined;

async function makeScene(): Promise<Scene> {
  // Earlier scenes would only lengthen everybody's list of grants.
  await server.services.db.share.deleteMany();
  const projectId = await maker.trpc.projects.create.mutate({ name: 'Scene' });
  const me = maker.in(projectId);
  const path = 'app/page.workpage.md';
  for (const file of ['app/_app.yaml', 'other/_app.yaml', 'app/gone.txt']) await me.write(file, '');
  await me.write(path, page(block('bash', 'echo a,b > out.csv', { task: { output: 'out.csv' } })));
  const apps = await server.services.policy.appsOf(projectId);
  const appId = (folder?: string) => apps.find((app) => app.folder === folder)?.id ?? '';
  await server.services.db.share.createMany({
    data: callers.flatMap(({ person, share }) =>
      person && share ? { projectId, userId: person.userId, appId: appId(share.app), role: share.role } : [],
    ),
  });
  const link = await me.trpc.publicLinks.set.mutate({ projectId, app: 'app', enabled: true });
  const cookie = (await fetch(link!, { redirect: 'manual' })).headers.getSetCookie()[0]!.split(';')[0]!;
  callers.find(({ name }) => name === 'a public link')!.headers = { cookie };
  const { runId } = await me.runBlock(path);
  const documentId = (await me.trpc.documents.open.query({ projectId, path })).id;
  const terms = {
    operation: 'verify',
    objective: 'Scene',
    scope: { paths: ['.'] },
    authorizations: {},
    budget: {},
  };
  await storedRecords(server.services, {
    id: documentId,
    documentId,
    userId: maker.userId,
    blobs: '{}',
  }).save(startWork('scene', terms, bindingOf('scene', [])));
  const { conversations } = server.services;
  const processId = await conversations.open({ projectId, ownerId: maker.userId, key: projectId });
  const messageId = await conversations.append(
    processId,
    { role: 'assistant', text: 'Done', calls: [] },
    runId,
  );
  return {
    ...{ processId, messageId },
    ...{ server, projectId, app: 'app', path, documentId, runId, outsider },
    siblingId: (await me.trpc.documents.create.mutate({ projectId, path: 'app/sibling.workpage.md' })).id,
    blockId: (await server.services.collab.blocks(documentId))[0]!.id,
    outputHash: (await me.trpc.runs.get.query({ runId })).tasks[0]!.outputs[0]!.blob!.hash,
    revisionId: (await me.trpc.revisions.list.query({ documentId }))[0]!.id,
    trashId: await me.trpc.documents.delete.mutate({ projectId, path: 'app/gone.txt' }),
  };
}

/** Procedures that list what a person has in a project answer anybody with any part in it. */
const LISTS_OWN_PART = ['apps.watch', 'documents.list', 'documents.watch', 'trash.list'];

function may({ person, admin, share }: Caller, needs: Needs, name: string): boolean {
  if (needs === 'anybody') return true;
  if (needs === 'signed in') return person !== undefined;
  if (needs === 'admin') return admin === true;
  if (share?.app === 'other') return LISTS_OWN_PART.includes(name);
  if (needs.startsWith('project '))
    return !share?.app && atLeast(share?.role ?? null, needs.slice(8) as Role);
  return atLeast(share?.role ?? null, needs as Role);
}

/** Callers who must be refused go first, as success may use the scene up. */
async function check(
  name: string,
  needs: Needs,
  changes: boolean,
  send: (scene: Scene, caller: Caller) => Promise<Response>,
) {
  let scene = intactScene ?? (await makeScene());
  intactScene = changes ? undefined : scene;
  const answers: Record<string, string> = {};
  const expected: Record<string, string> = {};
  const allowed = (caller: Caller) => may(caller, needs, name);
  for (const caller of callers.toSorted((a, b) => Number(allowed(a)) - Number(allowed(b)))) {
    let response = await send(scene, caller);
    if (changes && allowed(caller) && !response.ok && needs !== 'anybody') {
      scene = await makeScene();
      response = await send(scene, caller);
    }
    const refused = [401, 403, 404].includes(response.status);
    const passed = response.ok || (needs === 'anybody' && response.status === 400);
    answers[caller.name] = refused
      ? 'refused'
      : passed
        ? 'allowed'
        : `${response.status} ${await response.text()}`;
    expected[caller.name] = allowed(caller) ? 'allowed' : 'refused';
  }
  expect(answers).toEqual(expected);
}

const procedures = appRouter._def.procedures as unknown as Record<string, { _def: { type: string } }>;
const routes = () => createRest(server.services).routes.filter(({ path }) => path !== '/*');
const nameOf = ({ method, path }: { method: string; path: string }) =>
  `${method} ${path.replace(API_ROOT, '')}`;

test('every procedure and every route has a rule', () => {
  expect(Object.keys(procedureRules).sort()).toEqual(Object.keys(procedures).sort());
  expect(Object.keys(routeRules).sort()).toEqual([...new Set(routes().map(nameOf))].sort());
});

test.each(Object.entries(procedureRules))('%s', (name, [needs, input]) => {
  const changes = procedures[name]!._def.type === 'mutation';
  return check(name, needs, changes, (scene, { headers }) => {
    const json = JSON.stringify(input?.(scene));
    const url = `${server.url}/api/trpc/${name}`;
    if (changes)
      return fetch(url, {
        method: 'POST',
        headers: { ...headers, 'content-type': 'application/json' },
        body: json,
      });
    return fetch(json ? `${url}?input=${encodeURIComponent(json)}` : url, { headers });
  });
});

test.each(Object.entries(routeRules).flatMap(([name, rule]) => (rule ? [[name, rule] as const] : [])))(
  '%s',
  (name, [needs, request]) => {
    const route = routes().find((one) => nameOf(one) === name)!;
    return check(name, needs, route.method !== 'GET', (scene, { headers }) => {
      const { params, query, body } = request?.(scene) ?? {};
      const values: Record<string, unknown> = { ...scene, ...params };
      const path = route.path.replace(/:(\w+)(\{.*?\})?/g, (_, key) => String(values[key]));
      return fetch(`${server.url}${path}?${new URLSearchParams(query)}`, {
        method: route.method,
        headers,
        body:
          typeof body === 'string' || body instanceof Uint8Array ? (body as BodyInit) : JSON.stringify(body),
      });
    });
  },
);
