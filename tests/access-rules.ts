import type { Role } from '@/lib/documents/types';
import { PASSWORD } from './client';
import { manifest } from './pages';
import type { TestServer } from './server';
import { zipOf } from './zip';

/** A project with the app `app`, made anew for each rule. Its page has run once, and has a ledger record under its own id. */
export interface Scene {
  server: TestServer;
  projectId: string;
  app: 'app';
  path: string;
  documentId: string;
  /** Another page of the app. */
  siblingId: string;
  blockId: string;
  runId: string;
  outputHash: string;
  revisionId: number;
  trashId: string;
  /** A conversation, and a message of it that the run pins. */
  processId: string;
  messageId: string;
  /** An account with no part in the project. */
  outsider: { userId: string; email: string };
}

/** The least that a caller must be. A role is one on the app, or on the project. */
export type Needs = 'anybody' | 'signed in' | 'admin' | Role | `project ${Role}`;

type Rule = [needs: Needs, input?: (scene: Scene) => unknown];

const project = ({ projectId }: Scene) => ({ projectId });
const app = ({ projectId, app }: Scene) => ({ projectId, app });
const place = ({ projectId, path }: Scene) => ({ projectId, path });
const document = ({ documentId }: Scene) => ({ documentId });
const revision = ({ documentId, revisionId }: Scene) => ({ documentId, id: revisionId });
const run = ({ runId }: Scene) => ({ runId });
const table = ({ runId, outputHash }: Scene) => ({ in: 'run', runId, hash: outputHash, name: 'out.csv' });
const model = ({ server }: Scene) => ({ provider: 'openai-compatible', baseUrl: server.url, model: 'none' });
const markdownZip = await zipOf({ 'a.md': 'Text' });
const workspace = ({ documentId }: Scene) => ({ documentId, workspace: 'work' });
const question = ({ documentId, blockId }: Scene) => ({ documentId, blockId, code: 'pri', offset: 3 });
const leapDay = { cron: '0 0 29 2 *', timeZone: 'UTC' };
const trashed = ({ trashId }: Scene) => ({ id: trashId });

/** Every tRPC procedure, with an input that is valid in the scene. */
export const procedureRules: Record<string, Rule> = {
  'account.me': ['anybody'],
  'account.rename': ['signed in', () => ({ name: 'Renamed' })],
  'account.setup': [
    'anybody',
    (s) => ({ token: s.server.services.accounts.setupToken, email: 'x', password: PASSWORD }),
  ],

  'apps.addDocument': ['editor', (s) => ({ ...project(s), folder: 'app', kind: 'page', title: 'New' })],
  'apps.arrange': ['editor', (s) => ({ id: s.documentId, targetId: s.siblingId, side: 'after' })],
  'apps.create': ['project editor', (s) => ({ ...project(s), title: 'New', template: 'blank' })],
  'apps.list': ['signed in'],
  'apps.move': ['editor', (s) => ({ ...project(s), from: s.path, to: 'app/moved.workpage.md' })],
  'apps.open': ['viewer', place],
  'apps.retitle': ['editor', (s) => ({ id: s.documentId, title: 'Renamed' })],
  'apps.templates': ['signed in'],
  'apps.update': ['editor', (s) => ({ ...project(s), folder: 'app', title: 'Renamed' })],
  'apps.watch': ['viewer', (s) => ({ ...project(s), cursor: null })],

  'assistant.answer': ['editor', (s) => ({ ...document(s), questionId: 'none', allowed: true })],
  'assistant.send': ['editor', (s) => ({ ...document(s), text: 'Hello' })],
  'assistant.startOver': ['editor', document],
  'assistant.stop': ['editor', document],
  'assistant.watch': ['editor', (s) => ({ ...document(s), cursor: null })],

  'documents.delete': ['editor', place],
  'documents.duplicate': ['editor', place],
  'documents.list': ['viewer', project],
  'documents.open': ['viewer', (s) => ({ id: s.documentId })],

  'history.get': ['editor', run],
  'history.list': ['runner', document],

  'invitations.accept': ['anybody', () => ({ token: 'x'.repeat(999) })],
  'invitations.create': ['owner', (s) => ({ ...app(s), role: 'viewer' })],
  'invitations.describe': ['anybody', () => ({ token: 'x'.repeat(999) })],
  'invitations.list': ['owner', app],
  'invitations.withdraw': ['owner', (s) => ({ ...app(s), id: 'none' })],

  'models.get': ['admin'],
  'models.isSet': ['signed in'],
  'models.remove': ['admin'],
  'models.set': ['admin', model],
  'models.test': ['admin', model],

  'params.set': ['runner', (s) => ({ ...document(s), values: {} })],

  'people.add': ['admin', () => ({ email: 'added@example.com', password: PASSWORD })],
  'people.list': ['admin'],
  'people.resetPassword': ['admin', (s) => ({ userId: s.outsider.userId, password: PASSWORD })],

  'processes.message': ['viewer', ({ processId, messageId }) => ({ processId, messageId })],

  'projects.create': ['signed in', () => ({ name: 'Another' })],
  'projects.list': ['anybody'],
  'projects.rename': ['project owner', (s) => ({ ...project(s), name: 'Renamed' })],

  'publicLinks.get': ['owner', app],
  'publicLinks.set': ['owner', (s) => ({ ...app(s), enabled: true })],

  'revisions.get': ['editor', revision],
  'revisions.list': ['editor', document],
  'revisions.restore': ['editor', revision],

  'runs.cancel': ['runner', run],
  'runs.clear': ['runner', document],
  'runs.log': ['viewer', run],
  'runs.start': ['runner', (s) => ({ ...document(s), blockId: s.blockId })],
  'runs.watch': ['viewer', (s) => ({ ...document(s), cursor: null })],

  'schedules.alerts': ['signed in'],
  'schedules.dismiss': ['editor', document],
  'schedules.get': ['editor', document],
  'schedules.pause': ['editor', document],
  'schedules.preview': ['signed in', () => leapDay],
  'schedules.remove': ['editor', document],
  'schedules.set': ['editor', (s) => ({ ...document(s), ...leapDay })],

  'search.find': ['anybody', () => ({ query: 'page' })],

  'secrets.list': ['owner', app],
  'secrets.remove': ['project owner', (s) => ({ ...project(s), name: 'key' })],
  'secrets.set': ['owner', (s) => ({ ...app(s), name: 'key', value: 'value' })],

  'shares.list': ['owner', app],
  'shares.set': ['project owner', (s) => ({ ...project(s), email: s.outsider.email, role: 'viewer' })],

  'tables.summary': ['viewer', (s) => ({ source: table(s) })],
  'tables.page': ['viewer', (s) => ({ source: table(s), offset: 0, limit: 10 })],

  'targets.list': ['signed in'],

  'tokens.create': ['signed in', () => ({ name: 'Another' })],
  'tokens.list': ['signed in'],
  'tokens.revoke': ['signed in', () => ({ id: 'none' })],

  'trash.list': ['viewer', project],
  'trash.purge': ['owner', trashed],
  'trash.restore': ['editor', trashed],

  'variables.complete': ['editor', question],
  'variables.gone': ['runner', document],
  'variables.help': ['editor', question],
  'variables.list': ['editor', document],
  'variables.restart': ['runner', document],

  'verify.report': ['editor', (s) => ({ ...document(s), runId: s.documentId, delivery: 'none' })],
  'verify.start': ['runner', document],
  'verify.stop': ['runner', document],
  'verify.watch': ['viewer', (s) => ({ ...document(s), cursor: null })],

  'workspaces.clear': ['editor', workspace],
  'workspaces.list': ['editor', (s) => ({ ...workspace(s), path: '', offset: 0, limit: 10 })],
  'workspaces.names': ['editor', document],
  'workspaces.remove': ['editor', (s) => ({ ...workspace(s), path: 'out.csv' })],
  'workspaces.save': ['editor', (s) => ({ ...workspace(s), path: 'out.csv' })],
  'workspaces.size': ['editor', workspace],
};

interface Request {
  /** Values for the route's parameters, beyond those that the scene has by the same name. */
  params?: Record<string, string>;
  query?: Record<string, string>;
  body?: unknown;
}

/** Every REST route, without the API's root. A route that is null checks a password or a token of its own. */
export const routeRules: Record<string, [needs: Needs, request?: (scene: Scene) => Request] | null> = {
  'GET /healthz': ['anybody'],
  'ALL /mcp': null,
  'GET /s/:token': null,
  'POST /api/auth/change-password': null,
  'POST /api/auth/sign-in/email': null,
  'POST /api/auth/sign-out': null,

  'DELETE /projects/:projectId/documents/:path{.+}': ['editor'],
  'GET /projects/:projectId/documents/:path{.+}': ['viewer'],
  'POST /projects/:projectId/documents/:path{.+}': ['editor', () => ({ body: 'text' })],
  'PUT /projects/:projectId/documents/:path{.+}': [
    'editor',
    () => ({ params: { path: 'app/new.txt' }, body: 'text' }),
  ],
  'GET /projects/:projectId/workspace/file': [
    'viewer',
    () => ({ query: { base: 'app', uri: 'vance-workspace:/work/out.csv' } }),
  ],
  'PUT /projects/:projectId/workspace/file': [
    'editor',
    () => ({ query: { base: 'app', uri: 'vance-workspace:/work/in.csv', replace: '' }, body: 'a,b' }),
  ],
  'POST /projects/:projectId/apps': ['project editor', () => ({ body: markdownZip })],
  'POST /projects/:projectId/import/:path{.+}': [
    'editor',
    () => ({ params: { path: 'app/steps.md' }, body: 'Text' }),
  ],
  'GET /projects/:projectId/export/:path{.+}': ['viewer', () => ({ query: { format: 'ipynb' } })],
  'GET /projects/:projectId/zip': ['viewer', () => ({ query: { folder: 'app' } })],
  'PUT /projects/:projectId/shares': [
    'owner',
    (s) => ({ body: { app: 'app', email: s.outsider.email, role: 'viewer' } }),
  ],

  'GET /verify': ['viewer', (s) => ({ query: place(s) })],
  'GET /verify/record': ['editor', (s) => ({ query: place(s) })],
  'POST /verify': ['runner', (s) => ({ body: place(s) })],
  'POST /verify/cancel': ['runner', (s) => ({ body: place(s) })],

  'GET /tables/csv': ['viewer', (s) => ({ query: table(s) })],

  'GET /process/:processId/messages': ['viewer'],

  'GET /compose/run/:runId': ['viewer', (s) => ({ query: project(s) })],
  'GET /compose/run/:runId/outputs/:hash/:name': [
    'viewer',
    (s) => ({ params: { hash: s.outputHash, name: 'out.csv' } }),
  ],
  'POST /compose/block-run': ['runner', (s) => ({ body: place(s) })],
  'POST /compose/run': [
    'editor',
    (s) => ({ body: { ...project(s), composeBasePath: 'app', composeYaml: manifest('bash', ':') } }),
  ],
  'POST /compose/run/:runId/cancel': ['runner', (s) => ({ query: project(s) })],
};
