import { setImmediate as breathe } from 'node:timers/promises';
import { limits } from '@/lib/limits';
import type { Conversations } from '@/server/agents/conversations';
import type { Database } from '@/server/db';
import { chunksOf, inPages, PAGE_ROWS, rowsOf } from '@/server/db/pages';

/** Those of the messages that no kept run pins. */
async function unpinned<Message extends { runId: string | null }>(
  db: Database,
  messages: Message[],
): Promise<Message[]> {
  const kept = new Set<string | null>();
  for (const some of chunksOf(messages.flatMap(({ runId }) => runId ?? []))) {
    for (const { id } of await db.run.findMany({ where: { id: { in: some } }, select: { id: true } }))
      kept.add(id);
  }
  return messages.filter(({ runId }) => !kept.has(runId));
}

/** Drops the conversations that nothing leads to any more, and the oldest messages of the others. */
export async function pruneConversations(
  { db, conversations }: { db: Database; conversations: Conversations },
  allowance: number = limits.conversationMessages,
): Promise<void> {
  const all = rowsOf<{ id: string; key: string | null }>((last) =>
    db.conversation.findMany({ where: { id: { gt: last?.id } }, orderBy: { id: 'asc' }, take: PAGE_ROWS }),
  );
  for await (const { id, key } of all) {
    await breathe();
    // A turn pins its answer only at its end.
    if (conversations.isBusy(id)) continue;
    const messages = await db.message.findMany({
      where: { conversationId: id },
      orderBy: { seq: 'desc' },
      select: { seq: true, runId: true },
    });
    // One that a single task has just opened is still empty.
    const isOver = key === null || (key.startsWith('once ') && messages.length > 0);
    if (isOver && (await unpinned(db, messages)).length === messages.length && !conversations.isBusy(id)) {
      const noNewTurn = { none: { seq: { gt: messages[0]?.seq } } };
      await db.conversation.deleteMany({ where: { id, messages: noNewTurn } });
      continue;
    }
    const old = (await unpinned(db, messages.slice(allowance))).map(({ seq }) => seq);
    await inPages(old, (page) => db.message.deleteMany({ where: { seq: { in: page } } }));
  }
}
