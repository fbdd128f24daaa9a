import { setImmediate as breathe } from 'node:timers/promises';
import { Document } from '@hocuspocus/server';
import type { Logger } from 'pino';
import * as Y from 'yjs';
import type { DocumentKind } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import { changeManaged, managedChanges } from './content';
import { Copy, managedIn, type Snapshot } from './copy';
import { keepingWords } from './keep-words';
import type { Rewriter } from './rewriter';
import type { Tab } from './tab';
import type { Managed, TextStore } from './types';

/** A save waits for a pause in the typing, but not for ever. */
const PAUSE_MS = 400;
const LONGEST_WAIT_MS = 3000;
const LONGEST_RETRY_MS = 15_000;

export interface RoomServices {
  store: TextStore;
  log: Logger;
  rewriter: Rewriter;
  blocksChanged(documentId: string): void;
}

/** A loaded document: its live copy, its tabs, and the one line in which its writes to storage wait. */
export class Room {
  readonly tabs = new Set<Tab>();
  /** Why the last save failed, until one succeeds. */
  failure: string | undefined;
  /** Counts changes; those up to `storedChanges` are in the database. */
  private changes = 0;
  private storedChanges = 0;
  private readonly authors = new Set<string>();
  private line: Promise<unknown> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private waitingSince: number | undefined;
  private retryMs = 0;

  /** Others are served between its steps, each of which takes a while for a long page. */
  static async open(id: string, kind: DocumentKind, stored: Snapshot, services: RoomServices): Promise<Room> {
    const doc = new Document(id);
    const live = new Copy(doc, kind);
    await breathe();
    live.merge(stored);
    await breathe();
    live.complete(stored);
    await breathe();
    return new Room(id, doc, live, stored, services);
  }

  private constructor(
    readonly id: string,
    readonly doc: Document,
    readonly live: Copy,
    private stored: Snapshot,
    private readonly services: RoomServices,
  ) {
    this.doc.on('update', (_update: Uint8Array, origin: unknown) => {
      const author = [...this.tabs].find((tab) => tab.connection === origin)?.authorId;
      if (author) {
        this.authors.delete(author);
        this.authors.add(author);
      }
      this.changed();
      services.blocksChanged(id);
    });
  }

  get isStored(): boolean {
    return this.changes === this.storedChanges;
  }

  /** Notes that there is something to store. */
  changed(): void {
    this.changes++;
    if (this.failure) return;
    this.waitingSince ??= Date.now();
    this.saveIn(Math.min(PAUSE_MS, this.waitingSince + LONGEST_WAIT_MS - Date.now()));
  }

  /** A failure is not lost here: the tabs are told, and the save is tried again. */
  saveIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush().catch(() => {}), Math.max(ms, 0));
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.line.then(work);
    this.line = result.catch(() => {});
    return result;
  }

  flush(): Promise<void> {
    return this.inTurn(() => this.save());
  }

  private async save(): Promise<void> {
    if (this.isStored || this.doc.isDestroyed) return;
    const [changes, authorIds] = [this.changes, [...this.authors]];
    const confirmations = [...this.tabs].map((tab) => tab.confirmation());
    this.authors.clear();
    this.waitingSince = undefined;
    try {
      const snapshot = this.live.snapshot();
      // Printing a long page and storing it each take long enough.
      await breathe();
      const typed = authorIds.length > 0 && snapshot.text !== this.stored.text;
      await this.services.store.save(this.id, snapshot, typed ? { authorIds, typed } : null);
      [this.stored, this.storedChanges] = [snapshot, changes];
    } catch (error) {
      for (const author of authorIds) this.authors.add(author);
      this.saveFailed(error);
      throw error;
    }
    if (this.failure && !this.isStored) this.saveIn(0);
    [this.failure, this.retryMs] = [undefined, 0];
    for (const confirm of this.isStored ? [...this.tabs].map((tab) => tab.confirmation()) : confirmations)
      confirm();
  }

  private saveFailed(error: unknown): void {
    this.services.log.error({ err: error, documentId: this.id }, 'Could not save a document');
    this.failure = error instanceof Refusal ? error.message : 'The server could not write to its database.';
    for (const tab of this.tabs) tab.send({ type: 'save-failed', message: this.failure });
    this.retryMs = Math.min(this.retryMs * 2 || 500, LONGEST_RETRY_MS);
    this.saveIn(this.retryMs);
  }

  /** The live copy changes only once the result is stored, so a write that fails leaves no trace. */
  write(authorId: string, change: (stored: string) => string): Promise<void> {
    return this.inTurn(async () => {
      if (this.doc.isDestroyed) throw new Refusal('conflict', 'The document was replaced meanwhile.');
      const text = change(this.stored.text);
      if (text === this.stored.text) return;
      const { kind } = this.live;
      let { snapshot, update } = await this.services.rewriter.rewrite({ kind, stored: this.stored, text });
      const before = managedIn(this.stored);
      const written = managedChanges(before, managedIn(snapshot));
      if (!this.isStored) {
        // The typing gets a revision first, from which whatever this write deletes can be had back.
        await this.save();
        const fork = this.fork(snapshot);
        const typed = this.fork(this.stored).doc;
        keepingWords(typed, () => update);
        Y.applyUpdate(fork.doc, Y.encodeStateAsUpdate(typed));
        changeManaged(fork.content, new Map([...managedChanges(before, managedIn(this.stored)), ...written]));
        [snapshot, update] = [
          fork.snapshot(),
          Y.encodeStateAsUpdate(fork.doc, Y.encodeStateVector(this.doc)),
        ];
      }
      await this.services.store.save(this.id, snapshot, { authorIds: [authorId], typed: false });
      const wasStored = this.isStored;
      this.stored = snapshot;
      keepingWords(this.doc, () => update);
      this.setManaged(written);
      if (wasStored) this.live.spellAs(snapshot);
      else this.live.content.adopt(this.fork(snapshot).content);
      if (wasStored) this.storedChanges = this.changes;
      this.services.blocksChanged(this.id);
    });
  }

  private fork(snapshot: Snapshot): Copy {
    const fork = new Copy(new Y.Doc(), this.live.kind);
    fork.restore(snapshot);
    return fork;
  }

  setManaged(changes: Map<string, Managed | null>): void {
    if (!changeManaged(this.live.content, changes)) return;
    this.changed();
    this.services.blocksChanged(this.id);
  }

  destroy(): void {
    clearTimeout(this.timer);
    this.doc.destroy();
  }
}
