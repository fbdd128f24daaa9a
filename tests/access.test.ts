import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { atLeast, type Role, roles } from '@/lib/documents/types';
import { API_ROOT, encodePath } from '@/lib/documents/url';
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
    siblingId: (
      await me.trpc.apps.addDocument.mutate({ projectId, folder: 'app', kind: 'page', title: 'Sibling' })
    ).id,
    blockId: (await server.services.collab.blocks(documentId))[0]!.id,
    outputHash: (await me.trpc.history.get.query({ runId })).run.tasks[0]!.outputs[0]!.blob!.hash,
    revisionId: (await me.trpc.revisions.list.query({ documentId }))[0]!.id,
    trashId: await me.trpc.documents.delete.mutate({ projectId, path: 'app/gone.txt' }),
  };
}

/** Procedures that list what a person has in a project answer anybody with any part in it. */
const LISTS_OWN_PART = ['apps.watch', 'documents.list', 'trash.list'];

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
const isMutation = (name: string) => procedures[name]!._def.type === 'mutation';
const routes = () => createRest(server.services).routes.filter(({ path }) => path !== '/*');
const nameOf = ({ method, path }: { method: string; path: string }) =>
  `${method} ${path.replace(API_ROOT, '')}`;

test('every procedure and every route has a rule', () => {
  expect(Object.keys(procedureRules).sort()).toEqual(Object.keys(procedures).sort());
  expect(Object.keys(routeRules).sort()).toEqual([...new Set(routes().map(nameOf))].sort());
});

function callProcedure(name: string, input: unknown, headers: Caller['headers']): Promise<Response> {
  const json = JSON.stringify(input);
  const url = `${server.url}/api/trpc/${name}`;
  if (isMutation(name))
    return fetch(url, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body: json,
    });
  return fetch(json ? `${url}?input=${encodeURIComponent(json)}` : url, { headers });
}

/** A route's request in a scene, with a value for each of the route's parameters and no more. */
function requestTo(name: string, scene: Scene) {
  const { params, query, body } = routeRules[name]?.[1]?.(scene) ?? {};
  const values: Record<string, unknown> = { ...scene, ...params };
  const keys = [...name.matchAll(/:(\w+)/g)].map(([, key]) => key!);
  return { params: Object.fromEntries(keys.map((key) => [key, String(values[key])])), query, body };
}

function callRoute(
  name: string,
  { params, query, body }: ReturnType<typeof requestTo>,
  headers: Caller['headers'],
) {
  const route = routes().find((one) => nameOf(one) === name)!;
  const path = route.path.replace(/:(\w+)(\{.*?\})?/g, (_, key) => encodePath(params[key]!));
  return fetch(`${server.url}${path}?${new URLSearchParams(query)}`, {
    method: route.method,
    headers,
    body: typeof body === 'string' || body instanceof Uint8Array ? (body as BodyInit) : JSON.stringify(body),
  });
}

const ruledRoutes = Object.entries(routeRules).flatMap(([name, rule]) =>
  rule ? [[name, rule] as const] : [],
);

test.each(Object.entries(procedureRules))('%s', (name, [needs, input]) =>
  check(name, needs, isMutation(name), (scene, { headers }) => callProcedure(name, input?.(scene), headers)),
);

test.each(ruledRoutes)('%s', (name, [needs]) =>
  check(name, needs, !name.startsWith('GET'), (scene, { headers }) =>
    callRoute(name, requestTo(name, scene), headers),
  ),
);

/** Copies of an input, each with one value that PostgreSQL has no column for. */
function spoiled<Input>(input: Input): Input[] {
  if (typeof input === 'string') return [`${input}\0` as Input];
  if (typeof input === 'number') return [(2 ** 40) as Input];
  if (!input || input instanceof Uint8Array) return [];
  return Object.entries(input).flatMap(([key, value]) =>
    spoiled(value).map((bad) => ({ ...input, [key]: bad })),
  );
}

test('a NUL character or a huge number in a request is no fault of the server', async () => {
  const scene = await makeScene();
  intactScene = undefined;
  const { headers } = callers.find(({ name }) => name === 'project owner')!;
  const faults: unknown[] = [];
  async function note(name: string, input: unknown, pending: Promise<Response>) {
    if ((await pending).status >= 500) faults.push([name, input]);
  }
  for (const [name, [, input]] of Object.entries(procedureRules)) {
    for (const bad of spoiled(input?.(scene))) await note(name, bad, callProcedure(name, bad, headers));
  }
  for (const [name] of ruledRoutes) {
    for (const bad of spoiled(requestTo(name, scene))) await note(name, bad, callRoute(name, bad, headers));
  }
  expect(faults).toEqual([]);
});
