import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { limits } from '@/lib/limits';
import { objectionTo } from '@/server/api/origin';
import { startServer } from '@/server/main';
import { clientFor, PASSWORD } from './client';
import { startTestServer, type TestServer } from './server';

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const post = (path: string, body: object, headers = {}) =>
  fetch(`${server.url}/api/auth/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', origin: server.url, ...headers },
    body: JSON.stringify(body),
  });

async function signIn(email: string, password = PASSWORD) {
  const response = await post('sign-in/email', { email, password });
  expect(response.status).toBe(200);
  return clientFor(server.url, '', { cookie: response.headers.getSetCookie()[0]!.split(';')[0]! });
}

test('the first-start link makes one admin, once', async () => {
  const { trpc } = clientFor(server.url, '', {});
  const account = { email: ' First@Example.com ', password: PASSWORD };
  const token = server.services.accounts.setupToken;
  expect(await trpc.account.me.query()).toMatchObject({ person: null, needsSetup: true });
  await expect(trpc.account.setup.mutate({ ...account, token: 'guess' })).rejects.toThrow('no longer works');
  await expect(trpc.account.setup.mutate({ ...account, token, password: 'short' })).rejects.toThrow(
    'at least 8',
  );
  const tries = await Promise.allSettled([1, 2].map(() => trpc.account.setup.mutate({ ...account, token })));
  expect(tries.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  await expect(trpc.account.setup.mutate({ ...account, token, email: 'b@example.com' })).rejects.toThrow(
    'no longer works',
  );

  const first = await signIn('first@example.com');
  expect((await first.trpc.account.me.query()).person).toMatchObject({ admin: true, name: 'first' });
  expect(await first.trpc.projects.list.query()).toMatchObject([{ role: 'owner' }]);
});

test('nobody can sign up', async () => {
  expect(
    (await post('sign-up/email', { email: 'x@example.com', password: PASSWORD, name: 'X' })).status,
  ).toBe(404);
});

test('signing out, revoking a token and a password reset each take effect at once', async () => {
  const admin = await server.addPerson('admin', true);
  const person = await server.addPerson();
  const who = async ({ trpc }: { trpc: typeof person.trpc }) => (await trpc.account.me.query()).person?.email;

  const browser = await signIn(person.email);
  expect(await who(browser)).toBe(person.email);
  await post('sign-out', {}, browser.headers);
  expect(await who(browser)).toBeUndefined();

  const program = clientFor(server.url, '', {
    authorization: `Bearer ${await person.trpc.tokens.create.mutate({ name: 'b' })}`,
  });
  expect(await who(program)).toBe(person.email);
  await person.trpc.tokens.revoke.mutate({ id: (await person.trpc.tokens.list.query())[1]!.id });
  expect(await who(program)).toBeUndefined();

  const other = await signIn(person.email);
  expect(await who(other)).toBe(person.email);
  await admin.trpc.people.resetPassword.mutate({ userId: person.userId, password: 'a new password' });
  expect([await who(other), await who(person)]).toEqual([undefined, undefined]);
  expect(await who(await signIn(person.email, 'a new password'))).toBe(person.email);
});

test('guessing a password is cut short, for that account only', async () => {
  const [guessed, other] = [await server.addPerson(), await server.addPerson()];
  const guess = async () =>
    (await post('sign-in/email', { email: guessed.email, password: 'wrong guess' })).status;
  const answers = await Promise.all(Array.from({ length: limits.signInAttempts + 1 }, guess));
  expect(answers.sort()).toEqual([...Array(limits.signInAttempts).fill(401), 429]);
  await signIn(other.email);
});

test('a sign-in is counted against the account that it tries, however its body is labelled', async () => {
  const { email } = await server.addPerson();
  const readsAlsoAsForm = {
    email: 'other@example.com',
    password: `&${new URLSearchParams({ email, password: PASSWORD })}&`,
  };
  const response = await post('sign-in/email', readsAlsoAsForm, {
    'content-type': 'application/x-www-form-urlencoded',
  });
  expect([response.status, response.headers.getSetCookie()]).toEqual([400, []]);
});

test("a guess at the present password counts against the signed-in account, not a token's", async () => {
  const [guessed, other] = [await server.addPerson(), await server.addPerson()];
  const headers = { ...(await signIn(guessed.email)).headers, ...other.headers };
  const change = { currentPassword: 'wrong guess', newPassword: 'another password' };
  await Promise.all(
    Array.from({ length: limits.signInAttempts }, () => post('change-password', change, headers)),
  );
  await signIn(other.email);
  expect((await post('change-password', change, headers)).status).toBe(429);
});

test('the database holds no token, password or secret as it was given', async () => {
  const person = await server.addPerson();
  await person.trpc.secrets.set.mutate({
    projectId: person.projectId,
    name: 'key',
    value: 'plain-secret-value',
  });
  const { db } = server.services;
  const stored =
    JSON.stringify(await db.user.findMany({ include: { accounts: true, tokens: true } })) +
    JSON.stringify(await db.secret.findMany());
  expect(stored).toContain(person.email);
  for (const hidden of [person.token, PASSWORD, 'plain-secret-value']) expect(stored).not.toContain(hidden);
});

test('another site can use a sign-in neither for a request nor for a socket', async () => {
  const { headers } = await signIn((await server.addPerson()).email);
  const foreign = { ...headers, origin: 'http://127.0.0.1:1' };
  const response = await fetch(`${server.url}/api/trpc/tokens.create`, {
    method: 'POST',
    headers: { ...foreign, 'content-type': 'application/json' },
    body: '{"name":"stolen"}',
  });
  expect(response.status).toBe(403);
  for (const path of ['/collab', '/api/trpc']) {
    const socket = new WebSocket(server.url.replace('http', 'ws') + path, { headers: foreign });
    expect(await new Promise((resolve) => socket.on('error', resolve))).toMatchObject({
      message: expect.stringContaining('403'),
    });
  }
});

test('only our own names are answered to', () => {
  const asking = (host: string) => objectionTo({ method: 'GET', headers: { host } }, 'https://notes.example');
  expect(['notes.example', 'localhost:3000', '[::1]:3000'].map(asking)).toEqual([null, null, null]);
  expect(asking('rebound.example')).toContain('DAMOGRAN_URL');
});

test('a second server on the same data folder is refused', async () => {
  const { settings, log } = server.services;
  await expect(startServer({ ...settings, port: 0 }, log, 'none')).rejects.toThrow('Another Damogran');
});
