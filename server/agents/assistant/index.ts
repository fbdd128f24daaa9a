import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { AssistantNews } from '@/lib/agents/types';
import { Refusal } from '@/lib/errors';
import { type Actor, signedIn } from '@/server/access/actor';
import { openDocument } from '@/server/documents/read';
import { createWaitingRoom } from '@/server/waiting-room';
import type { Address } from '../conversations';
import type { AgentDeps } from '../tools/context';
import type { Desk } from './desk';
import { addMissedEvents } from './run-events';
import { describeSituation } from './situation';
import { startTurn } from './work';

/** However fast a model writes, a tab hears of it at most this often. */
const DRAFT_MS = 50;

const keyOf = ({ ownerId, key }: Address): string => `${ownerId} ${key}`;

async function stopAll(desk: Desk | undefined): Promise<void> {
  desk?.stopper.abort();
  while (desk?.jobs.size) await Promise.all(desk.jobs);
}

/** The chat beside a document. Each editor has their own, and it goes on when the tab closes. */
export function createAssistant(deps: AgentDeps) {
  const { conversations } = deps;
  const desks = new Map<string, Desk>();
  /** The chats that have been opened since the server started. */
  const caughtUp = new LRUCache<string, Promise<void>>({ max: 10_000 });
  const room = createWaitingRoom();
  conversations.onChange((address) => room.wake(keyOf(address)));
  deps.events.on('access', room.wakeAll);

  function catchUp(actor: Actor, address: Address): Promise<void> | undefined {
    const key = keyOf(address);
    if (!caughtUp.has(key) && !desks.has(key)) {
      const adding = addMissedEvents(deps, actor, address);
      caughtUp.set(key, adding);
      adding.catch(() => caughtUp.delete(key));
    }
    return caughtUp.get(key);
  }

  async function enter(actor: Actor, documentId: string) {
    const document = await openDocument(deps, actor, { id: documentId }, 'write');
    const person = signedIn(actor);
    const address = { projectId: document.projectId, ownerId: person.id, key: `assistant ${documentId}` };
    await catchUp(actor, address);
    return { document, person, address, key: keyOf(address) };
  }

  async function newsSince(address: Address, cursor: string | null): Promise<AssistantNews> {
    // Read before the messages, so that an idle assistant is never shown without its last words.
    const desk = desks.get(keyOf(address));
    const activity = desk ? (desk.turns > 0 ? 'working' : 'waiting') : 'idle';
    const question = desk?.question ? { id: desk.question.id, text: desk.question.text } : null;
    const sessionId = await conversations.find(address);
    const [seenSession, seen] = cursor?.split(' ') ?? [];
    const full = seenSession !== String(sessionId);
    const after = full ? 0 : Number(seen) || 0;
    const { last, messages } = sessionId
      ? await conversations.latest(sessionId, after)
      : { last: 0, messages: [] };
    const said = messages.at(-1);
    const draft = desk && said?.text !== desk.draft ? desk.draft : '';
    const state = `${sessionId} ${last} ${activity} ${draft.length} ${question?.id}`;
    return { cursor: state, full, messages, sessionId, activity, draft, question };
  }

  return {
    async send(actor: Actor, documentId: string, text: string, blockId?: string): Promise<void> {
      const { document, person, address, key } = await enter(actor, documentId);
      const context = await describeSituation(deps, document, blockId);
      const desk: Desk = desks.get(key) ?? {
        ...{ person, documentId, address, stopper: new AbortController() },
        ...{ turns: 0, wakeUps: 0, jobs: new Set(), draft: '', question: null },
        changed() {
          if (desk.jobs.size === 0 && desks.get(key) === desk) desks.delete(key);
          room.wake(key);
        },
      };
      if (desk.turns > 0 || desk.stopper.signal.aborted)
        throw new Refusal('conflict', 'The assistant is still working. Wait for it, or stop it.');
      desks.set(key, Object.assign(desk, { blockId, wakeUps: 0 }));
      startTurn(deps, desk, { role: 'user', text, context });
    },

    /** Ends the turn and the runs that the assistant started. Nothing changes after it has resolved. */
    async stop(actor: Actor, documentId: string): Promise<void> {
      await stopAll(desks.get((await enter(actor, documentId)).key));
    },

    async answer(actor: Actor, documentId: string, questionId: string, allowed: boolean): Promise<void> {
      const question = desks.get((await enter(actor, documentId)).key)?.question;
      if (question?.id === questionId) question.settle(allowed);
    },

    async startOver(actor: Actor, documentId: string): Promise<void> {
      const { address, key } = await enter(actor, documentId);
      await stopAll(desks.get(key));
      await conversations.close(address);
    },

    /** Held open until there is news. `identify` is asked anew, as a poll can outlast a sign-in. */
    async watch(
      identify: () => Promise<Actor>,
      documentId: string,
      cursor: string | null,
      signal?: AbortSignal,
    ): Promise<AssistantNews> {
      const { key } = await enter(await identify(), documentId);
      return room.hold(key, cursor, signal, async () => {
        const { address } = await enter(await identify(), documentId);
        if (desks.get(key)?.draft) await sleep(DRAFT_MS);
        return newsSince(address, cursor);
      });
    },

    async close(): Promise<void> {
      await Promise.all([...desks.values()].map(stopAll));
    },
  };
}
