import type { Logger } from 'pino';
import type { WebSocket } from 'ws';
import { frontMatterOf } from '@/lib/live/front-matter';
import { Rewriter } from './rewriter';
import type { Room } from './room';
import { Rooms } from './rooms';
import { serveSocket } from './socket';
import type { Collab, TextStore } from './types';

export function createCollab({ store, log }: { store: TextStore; log: Logger }): Collab {
  const listeners: ((documentId: string) => void)[] = [];
  const changed = new Set<string>();
  const sockets = new Map<WebSocket, () => Promise<void>>();
  const rewriter = new Rewriter();
  const rooms = new Rooms({ store, log, rewriter, blocksChanged });
  let closing = false;

  /** Listeners hear of it later, so that none runs inside a Yjs transaction. */
  function blocksChanged(documentId: string): void {
    if (changed.has(documentId)) return;
    changed.add(documentId);
    queueMicrotask(() => {
      changed.delete(documentId);
      for (const listener of listeners) listener(documentId);
    });
  }

  /** Works on a document with every edit that has reached the server, even one still waiting for its check. */
  function current<Result>(id: string, work: (room: Room) => Result | Promise<Result>): Promise<Result> {
    return rooms.use(id, async (room) => {
      await Promise.all([...room.tabs].map((tab) => tab.settled()));
      return work(room);
    });
  }

  /** Typing `$meta`, or renaming, changes what kind a text is, and storage has the say on that. */
  async function refreshKind(room: Room): Promise<void> {
    if (room.live.kind === 'page' || room.live.kind === 'compose') return;
    await room.flush();
    if ((await store.load(room.id))?.kind === 'compose') room.live.kind = 'compose';
  }

  async function flush(id: string): Promise<void> {
    if (rooms.has(id)) await current(id, (room) => room.flush());
  }

  async function forget(id: string): Promise<void> {
    if (!rooms.has(id)) return;
    await current(id, async (room) => {
      // Another tab may connect while the save is under way.
      do {
        for (const tab of room.tabs) tab.setRole(null);
        await room.flush();
      } while (room.tabs.size > 0);
      rooms.unload(id);
    });
  }

  return {
    connect(socket, request, visitor) {
      if (closing) return socket.terminate();
      sockets.set(socket, serveSocket(socket, request, visitor, { rooms, log }));
      socket.once('close', () => sockets.delete(socket));
    },
    flush,
    forget,
    write: (id, authorId, change) => rooms.use(id, (room) => room.write(authorId, change)),
    blocks: (id) =>
      current(id, async (room) => {
        await refreshKind(room);
        return room.live.content.blocks();
      }),
    frontMatter: (id) => current(id, (room) => frontMatterOf(room.doc).toJSON()),
    setManaged: (id, changes) =>
      rooms.use(id, async (room) => {
        await refreshKind(room);
        if (room.live.kind === 'page' || room.live.kind === 'compose') room.setManaged(changes);
      }),
    onBlocksChanged: (listener) => void listeners.push(listener),
    async recheckAccess() {
      await Promise.all(rooms.loaded().flatMap((room) => [...room.tabs].map((tab) => tab.recheck())));
    },
    async close() {
      closing = true;
      for (const socket of sockets.keys()) socket.removeAllListeners('message');
      await Promise.all([...sockets.values()].map((settled) => settled()));
      const saves = await Promise.allSettled(rooms.ids().map(flush));
      for (const socket of sockets.keys()) socket.terminate();
      for (const id of rooms.ids()) rooms.unload(id);
      rewriter.stop();
      for (const save of saves) if (save.status === 'rejected') throw save.reason;
    },
  };
}
