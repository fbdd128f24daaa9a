import { MODEL_SETTINGS_PATH } from '@/lib/agents/types';
import { messageOf, Refusal } from '@/lib/errors';
import { type Actor, requireAdmin, signedIn } from '@/server/access/actor';
import type { Keys } from '@/server/access/keys';
import type { Database } from '@/server/db';
import { withinDeadline } from '@/server/runner/models/task-support';
import type { Question } from '@/server/runner/models/types';
import type { Settings } from '@/server/settings';
import type { Connection } from './connection';
import { modelFor } from './model';

const where = { name: 'model' };
const GREETING: Question = {
  system: '',
  messages: [{ role: 'user', text: 'Reply with the word OK.' }],
  tools: [],
};
/** A local server may first have to load the model. */
const TEST_SECONDS = 120;

export type Models = ReturnType<typeof createModels>;

/** The instance's one model: from the environment, or else from the admin's settings. */
export function createModels(deps: { db: Database; keys: Keys; settings: Settings; url: string }) {
  const { db, keys, settings, url } = deps;

  async function current(): Promise<Connection | undefined> {
    if (settings.model) return settings.model;
    const row = await db.setting.findUnique({ where });
    return row ? JSON.parse(keys.unseal(row.sealed)) : undefined;
  }

  async function required(): Promise<Connection> {
    const connection = await current();
    if (connection) return connection;
    throw new Refusal(
      'not_found',
      `No language model is set. An admin can connect one at ${url}${MODEL_SETTINGS_PATH}`,
    );
  }

  /** A key that was left out stays, but never follows the settings to another server. */
  async function withKey(given: Connection): Promise<Connection> {
    const old = await current();
    const sameServer = old?.provider === given.provider && old.baseUrl === given.baseUrl;
    return { ...given, apiKey: (given.apiKey ?? (sameServer ? old.apiKey : '')) || undefined };
  }

  function requireChangeable(actor: Actor): void {
    requireAdmin(actor);
    if (settings.model) throw new Refusal('conflict', 'The model is set by the DAMOGRAN_LLM_ variables.');
  }

  return {
    model: modelFor(required),

    async isSet(actor: Actor): Promise<boolean> {
      signedIn(actor);
      return (await current()) !== undefined;
    },

    async get(actor: Actor) {
      requireAdmin(actor);
      const connection = await current();
      if (!connection) return null;
      const { apiKey, ...shown } = connection;
      return { ...shown, hasKey: Boolean(apiKey), fromEnvironment: Boolean(settings.model) };
    },

    async set(actor: Actor, given: Connection): Promise<void> {
      requireChangeable(actor);
      const sealed = keys.seal(JSON.stringify(await withKey(given)));
      await db.setting.upsert({ where, create: { ...where, sealed }, update: { sealed } });
    },

    async remove(actor: Actor): Promise<void> {
      requireChangeable(actor);
      await db.setting.deleteMany({ where });
    },

    /** Asks for one word, with settings that need not be stored yet. */
    async test(actor: Actor, given: Connection | undefined): Promise<{ ok: boolean; text: string }> {
      requireAdmin(actor);
      const model = modelFor(given ? () => withKey(given) : required, 1);
      const limit = { signal: new AbortController().signal, deadlineSeconds: TEST_SECONDS };
      try {
        const { text } = await withinDeadline(limit, (signal) => model.ask(GREETING, signal, () => {}));
        return { ok: true, text: text.trim().slice(0, 200) };
      } catch (error) {
        return { ok: false, text: messageOf(error) };
      }
    },
  };
}
