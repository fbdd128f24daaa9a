import { defaultContextTokens } from '@/lib/agents/types';
import type { Model } from '@/server/runner/models/types';
import type { Connection } from './connection';

/** `connect` is asked for each call, so that changed settings hold at once. The SDK loads with the first question. */
export function modelFor(connect: () => Promise<Connection>, tries?: number): Model {
  return {
    async contextTokens() {
      const { contextTokens, provider } = await connect();
      return contextTokens ?? defaultContextTokens[provider];
    },
    async ask(question, signal, onProgress) {
      const [connection, { ask }] = await Promise.all([connect(), import('./ask')]);
      return ask(connection, question, signal, onProgress, tries);
    },
  };
}
