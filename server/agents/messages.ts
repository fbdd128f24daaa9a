import type { StoredMessage } from '@/lib/agents/types';
import { Refusal } from '@/lib/errors';
import type { Actor } from '@/server/access/actor';
import { toMessage } from './conversations';
import type { AgentDeps } from './tools/context';

/** A conversation for its owner. Anybody else gets only the answers that runs which they may see have pinned. */
export async function readMessages(
  { db, policy, runs }: AgentDeps,
  actor: Actor,
  conversationId: string,
  id?: string,
): Promise<StoredMessage[]> {
  const conversation = await db.conversation.findUnique({ where: { id: conversationId } });
  const inProject = (await policy.grants(actor)).some(
    ({ projectId }) => projectId === conversation?.projectId,
  );
  const isOwner = inProject && conversation?.ownerId === actor.person?.id;
  const where = { conversationId, id, ...(!isOwner && { runId: { not: null } }) };
  const rows = inProject ? await db.message.findMany({ where, orderBy: { seq: 'asc' } }) : [];

  async function maySee(runId: string): Promise<boolean> {
    try {
      await runs.getRun(actor, { runId });
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  }

  const messages: StoredMessage[] = [];
  for (const row of rows)
    if (isOwner || (row.runId && (await maySee(row.runId)))) messages.push(toMessage(row));
  if (messages.length === 0 && (id || !isOwner)) await policy.require(actor, 'read', null);
  return messages;
}
