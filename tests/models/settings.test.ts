import { afterAll, beforeAll, expect, test } from 'vitest';
import { readSettings } from '@/server/settings';
import { manifest } from '../pages';
import { startTestServer, type TestPerson, type TestServer } from '../server';
import { API_KEY, type StandIn, startStandIn } from './stand-in';

let server: TestServer;
let model: StandIn;
let admin: TestPerson;
beforeAll(async () => {
  [server, model] = await Promise.all([startTestServer(), startStandIn('anthropic')]);
  admin = await server.addPerson('admin', true);
});
afterAll(async () => {
  await server.close();
  model.close();
});

const run = () => admin.runYaml(manifest('agent', 'Hi', { session: { recipe: 'arthur' } }));

test('a model is tested, stored encrypted, used and removed', async () => {
  const { models } = admin.trpc;
  expect((await run()).error).toContain(`${server.url}/settings/models`);
  expect(await models.test.mutate(model.connection)).toEqual({ ok: true, text: 'OK' });
  expect(await models.test.mutate({ ...model.connection, apiKey: 'wrong' })).toMatchObject({ ok: false });
  expect(await models.get.query()).toBeNull();

  await models.set.mutate(model.connection);
  expect((await run()).success).toBe(true);
  const { apiKey: _, ...shown } = model.connection;
  expect(await models.get.query()).toEqual({ ...shown, hasKey: true, fromEnvironment: false });
  expect(JSON.stringify(await server.services.db.setting.findMany())).not.toContain(API_KEY);

  await models.remove.mutate();
  expect((await run()).error).toMatch(/No language model is set/);
});

test('a stored key stays with its server', async () => {
  const { models } = admin.trpc;
  const { apiKey: _, ...keyless } = model.connection;
  await models.set.mutate(model.connection);
  await models.set.mutate({ ...keyless, model: 'another' });
  expect(await models.test.mutate()).toMatchObject({ ok: true });

  const elsewhere = await startStandIn('anthropic');
  const moved = { ...keyless, baseUrl: elsewhere.connection.baseUrl };
  expect((await models.test.mutate(moved)).text).toMatch(/refused the key/);
  await models.set.mutate(moved);
  expect(await models.get.query()).toMatchObject({ hasKey: false });
  elsewhere.close();
  expect((await models.test.mutate()).text).toMatch(/cannot be reached/);
});

test('the environment sets a whole model or none', () => {
  const env = {
    DAMOGRAN_LLM_BASE_URL: 'http://localhost:11434/v1/chat/completions',
    DAMOGRAN_LLM_MODEL: 'small',
  };
  expect(readSettings(env).model).toEqual({
    provider: 'openai-compatible',
    baseUrl: 'http://localhost:11434/v1',
    model: 'small',
  });
  expect(readSettings({}).model).toBeUndefined();
  expect(() => readSettings({ DAMOGRAN_LLM_MODEL: 'small' })).toThrow(/needs a base URL/);
  expect(() => readSettings({ DAMOGRAN_LLM_PROVIDER: 'anthropic' })).toThrow(/Name a model/);
});
