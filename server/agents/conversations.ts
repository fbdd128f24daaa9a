import { EventEmitter } from 'node:events';
import type { Message, StoredMessage } from '@/lib/agents/types';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import type { Person } from '@/server/access/actor';
import type { Database } from '@/server/db';
import { newId } from '@/server/db/ids';
import type { Conversation } from '@/server/runner/models/types';
import { createQueues } from '@/server/runner/queue';

/** Continuity is per key and owner: two people who use one key never share a conversation. */
export interface Address {
  projectId: string;
  ownerId: string;
  key: string;
}

export type Conversations = ReturnType<typeof createConversations>;

export function toMessage({ id, body }: { id: string; body: string }): StoredMessage {
  return { ...JSON.parse(body), id };
}

export function createConversations({ db }: { db: Database }) {
  const queues = createQueues();
  const releases = new Map<string, () => void>();
  const changes = new EventEmitter<{ change: [Address] }>();

  async function find({ ownerId, key }: Address): Promise<string | null> {
    return (await db.conversation.findUnique({ where: { ownerId_key: { ownerId, key } } }))?.id ?? null;
  }

  /** The latest messages after the one numbered `after`, oldest first. */
  async function latest(conversationId: string, after = 0) {
    const where = { conversationId, seq: { gt: after } };
    const rows = await db.message.findMany({
      where,
      orderBy: { seq: 'desc' },
      take: limits.recalledMessages,
    });
    return { last: rows[0]?.seq ?? after, messages: rows.reverse().map(toMessage) };
  }

  function end(id: string): void {
    releases.get(id)?.();
    releases.delete(id);
  }

  return {
    find,
    latest,
    end,
    isBusy: queues.isBusy,
    onChange: (listener: (address: Address) => void) => void changes.on('change', listener),

    /** The conversation at an address, which is started if there is none. */
    async open(address: Address): Promise<string> {
      const { ownerId, key } = address;
      const where = { ownerId_key: { ownerId, key } };
      return (await db.conversation.upsert({ where, create: { ...address, id: newId() }, update: { key } }))
        .id;
    },

    /** Frees the address. The messages stay, since outputs may pin them. */
    async close(address: Address): Promise<void> {
      await db.conversation.updateMany({ where: address, data: { key: null } });
      changes.emit('change', address);
    },

    /** Somebody else's conversation is refused just like one that does not exist. */
    async requireOwn(person: Person, projectId: string, id: string): Promise<void> {
      if (await db.conversation.count({ where: { id, projectId, ownerId: person.id } })) return;
      throw new Refusal('not_found', 'You have no session with this id in this project.');
    },

    /** Waits for the turns that came first. `end` lets the next one in. */
    async begin(id: string, signal?: AbortSignal): Promise<Conversation> {
      await new Promise<void>((enter, refuse) => {
        const hold = () =>
          new Promise<void>((release) => {
            releases.set(id, release);
            enter();
          });
        queues.inTurn(id, hold, signal).catch(refuse);
      });
      try {
        return { id, messages: (await latest(id)).messages };
      } catch (error) {
        end(id);
        throw error;
      }
    },

    /** With `runId`, whoever may see that run may read the message. */
    async append(conversationId: string, message: Message, runId: string | null = null): Promise<string> {
      const { id, conversation } = await db.message.create({
        data: { id: newId(), conversationId, runId, body: JSON.stringify(message) },
        select: { id: true, conversation: true },
      });
      if (conversation.key) changes.emit('change', { ...conversation, key: conversation.key });
      return id;
    },
  };
}
