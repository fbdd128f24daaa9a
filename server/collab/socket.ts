import { randomUUID } from 'node:crypto';
import type { IncomingMessage as Request } from 'node:http';
import { Connection, IncomingMessage, MessageType, OutgoingMessage } from '@hocuspocus/server';
import type { Logger } from 'pino';
import type { WebSocket } from 'ws';
import { atLeast } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import { handshake, SCHEMA_VERSION, type TurnedAway } from '@/lib/live/protocol';
import { keepAlive } from '@/server/link/heartbeat';
import type { Rooms } from './rooms';
import { Tab } from './tab';
import type { Visitor } from './types';

/** After this, a tab that has vanished without a word loses its cursor and its hold on a room. */
const SILENCE_SECONDS = 60;

/**
 * Speaks Hocuspocus's protocol on one socket, which may carry several documents. Its messages are handled
 * strictly in turn, although each waits for the access policy: the confirmations of edits rest on that order.
 * Returns the function that resolves once all that has arrived is handled.
 */
export function serveSocket(
  socket: WebSocket,
  request: Request,
  visitor: Visitor,
  { rooms, log }: { rooms: Rooms; log: Logger },
): () => Promise<void> {
  const tabs = new Map<string, Tab>();
  let line = Promise.resolve();
  const settled = () => line;

  async function admit(id: string, token: string): Promise<TurnedAway | undefined> {
    const role = await visitor.roleIn(id);
    if (!role) return 'gone';
    const fresh = `${SCHEMA_VERSION}:`;
    if (!token.startsWith(fresh)) return 'schema';
    return rooms.use(id, (room) => {
      if (token !== fresh && token !== handshake(room.doc)) return 'epoch';
      if (socket.readyState !== socket.OPEN) return undefined;
      socket.send(new OutgoingMessage(id).writeAuthenticated(!atLeast(role, 'editor')).toUint8Array());
      const tab = new Tab(
        room,
        new Connection(socket, request, room.doc, randomUUID(), {}, true),
        visitor,
        settled,
      );
      tabs.set(id, tab);
      tab.connection.onClose(() => {
        tabs.delete(id);
        rooms.release(id);
      });
      tab.setRole(role);
      return undefined;
    });
  }

  async function handle(data: Uint8Array): Promise<void> {
    const message = new IncomingMessage(data);
    const id = message.readVarString();
    const tab = tabs.get(id);
    if (tab) return tab.receive(data);
    // What a tab sends before its handshake is dropped: the sync that follows brings it again.
    if (message.readVarUint() !== MessageType.Auth) return;
    message.readVarUint();
    const refusal = await admit(id, message.readVarString()).catch((error): TurnedAway => {
      if (error instanceof Refusal && error.code === 'not_found') return 'gone';
      log.error({ err: error, documentId: id }, 'Could not open a document');
      return 'unavailable';
    });
    if (refusal) socket.send(new OutgoingMessage(id).writePermissionDenied(refusal).toUint8Array());
  }

  function closeTabs(): void {
    for (const tab of tabs.values()) tab.connection.close();
  }

  socket.on('message', (data: Buffer) => {
    line = line
      .then(() => handle(data))
      .catch((error) => {
        // An edit may have been missed, so nothing more is confirmed until the tab has synced anew.
        log.warn({ err: error }, 'Closed a co-editing socket after a message that could not be handled');
        socket.terminate();
        closeTabs();
      });
  });
  socket.on('error', (error) => log.debug({ err: error }, 'A co-editing socket failed'));
  socket.once('close', () => {
    line = line.then(closeTabs);
  });
  keepAlive(socket, SILENCE_SECONDS);
  return settled;
}
