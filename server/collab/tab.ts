import {
  type Connection,
  IncomingMessage,
  MessageReceiver,
  MessageType,
  OutgoingMessage,
} from '@hocuspocus/server';
import { removeAwarenessStates } from 'y-protocols/awareness';
import { messageYjsSyncStep2, messageYjsUpdate } from 'y-protocols/sync';
import { z } from 'zod';
import { atLeast, type Role } from '@/lib/documents/types';
import { encodeMessage, type ServerMessage, type TabMessage } from '@/lib/live/protocol';
import { updateIn } from '@/lib/live/sync-message';
import { signCursors } from './cursors';
import { keepingWords } from './keep-words';
import type { Room } from './room';
import type { Visitor } from './types';

const tabMessage: z.ZodType<TabMessage> = z.object({
  type: z.literal('edited'),
  count: z.number(),
  now: z.boolean().optional(),
});

/** One browser tab's connection to one document. */
export class Tab {
  private role: Role | undefined;
  /** The Yjs client whose cursor this tab shows. */
  private clientId: number | undefined;
  /** Whether the server has all edits that the tab made before its last message. */
  private caughtUp = false;
  private hasSynced = false;
  private count: number | undefined;
  private confirmed: number | undefined;

  constructor(
    readonly room: Room,
    readonly connection: Connection,
    private readonly visitor: Visitor,
    /** Resolves when the messages that have arrived from the tab are handled. */
    readonly settled: () => Promise<void>,
  ) {
    room.tabs.add(this);
    connection.onClose(() => {
      room.tabs.delete(this);
      if (this.clientId !== undefined) removeAwarenessStates(room.doc.awareness, [this.clientId], null);
    });
  }

  get authorId(): string | null {
    return this.visitor.userId;
  }

  send(message: ServerMessage): void {
    this.connection.sendStateless(encodeMessage(message));
  }

  setRole(role: Role | null): void {
    if (role === this.role || !this.room.tabs.has(this)) return;
    if (!role) {
      this.send({ type: 'gone' });
      this.connection.close({ code: 1000, reason: 'gone' });
      return;
    }
    const promoted = this.role !== undefined && this.connection.readOnly && atLeast(role, 'editor');
    this.role = role;
    this.connection.readOnly = !atLeast(role, 'editor');
    if (this.connection.readOnly) this.caughtUp = false;
    this.send({ type: 'role', role });
    if (!promoted) return;
    // Later edits build on those that were dropped meanwhile, so the tab is asked for them.
    const { doc } = this.room;
    this.connection.send(
      new OutgoingMessage(doc.name).createSyncMessage().writeFirstSyncStepFor(doc).toUint8Array(),
    );
  }

  async recheck(): Promise<void> {
    this.setRole(await this.visitor.roleIn(this.room.id));
  }

  /** Gives the function to call once everything that the room holds now is stored. */
  confirmation(): () => void {
    const count = this.caughtUp ? this.count : undefined;
    return () => {
      if (count === undefined || count === this.confirmed) return;
      this.confirmed = count;
      this.send({ type: 'stored', count });
    };
  }

  /** Any other type of message is dropped: Hocuspocus would let a tab broadcast in the server's name. */
  async receive(data: Uint8Array): Promise<void> {
    await this.recheck();
    if (!this.room.tabs.has(this)) return;
    const message = new IncomingMessage(data);
    message.readVarString();
    const type = message.readVarUint();
    if (type === MessageType.Sync) this.sync(data, message.readVarUint());
    else if (type === MessageType.Awareness) this.moveCursor(message.readVarUint8Array());
    else if (type === MessageType.Stateless)
      this.edited(tabMessage.parse(JSON.parse(message.readVarString())));
    else if (type === MessageType.CLOSE) this.connection.close();
  }

  private sync(data: Uint8Array, step: number): void {
    // Edits before this one may be missing, so that what they deleted would pass for unseen. The sync brings them all.
    if (step === messageYjsUpdate && !this.caughtUp && !this.connection.readOnly) return;
    const message = new IncomingMessage(data);
    message.writeVarString(message.readVarString());
    const { doc } = this.room;
    keepingWords(
      doc,
      () => updateIn(data),
      () => new MessageReceiver(message).apply(doc, this.connection),
    );
    if (step !== messageYjsSyncStep2) return;
    this.hasSynced = true;
    if (this.connection.readOnly) return;
    this.caughtUp = true;
    if (this.count !== undefined) this.edited({ type: 'edited', count: this.count });
  }

  private edited({ count, now }: TabMessage): void {
    [this.count, this.confirmed] = [count, undefined];
    if (!this.caughtUp) return;
    this.send({ type: 'received', count });
    if (this.room.isStored) this.confirmation()();
    else if (this.room.failure) this.send({ type: 'save-failed', message: this.room.failure });
    else if (now) this.room.saveIn(0);
  }

  private moveCursor(update: Uint8Array): void {
    const { doc, tabs } = this.room;
    const mayUse = (clientId: number) => {
      if (this.clientId !== undefined) return clientId === this.clientId;
      // A tab that reconnects may still be here on its old socket. Tabs also echo the cursors of others.
      const holder = [...tabs].find((tab) => tab.clientId === clientId);
      if (holder && (holder.authorId !== this.authorId || this.hasSynced)) return false;
      if (holder) holder.clientId = undefined;
      this.clientId = clientId;
      return true;
    };
    doc.applyAwarenessUpdate(this.connection, signCursors(update, this.visitor, mayUse));
  }
}
