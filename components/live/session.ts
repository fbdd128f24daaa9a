import { Awareness } from 'y-protocols/awareness';
import * as Y from 'yjs';
import { atLeast, type Role } from '@/lib/documents/types';
import { connect } from './connection';
import { afterEvent, type LinkEvent, noReceipts, type Receipts } from './receipts';
import { createStore, type Store } from './store';
import { createUndoManager } from './undo';

/** Why a copy can no longer sync. `role`: it holds edits that arrived after the right to edit was taken away. */
export type Ending = 'schema' | 'epoch' | 'gone' | 'role';

/** One tab's copy of one document, and its connection. */
export interface Session {
  doc: Y.Doc;
  awareness: Awareness;
  undoManager: Y.UndoManager;
  /** Whether the text has arrived. Stays set while the connection is down. */
  loaded: Store<boolean>;
  receipts: Store<Receipts>;
  /** The server's latest word. */
  role: Store<Role | null>;
  ending: Store<Ending | null>;
  /** Resolves once the server has every edit made so far, and rejects if it never will. */
  sent(): Promise<void>;
  /** Whether `sent` has nothing to wait for. */
  isSent(): boolean;
  /** Makes `sent` wait for an edit that is still being worked out. */
  delaySent(work: Promise<void>): void;
  saveNow(): void;
  end(ending: Ending): void;
  close(): void;
}

/** A connection that dies without closing is noticed by its silence. */
const SILENCE_MS = 5000;

export function openSession(documentId: string): Session {
  const doc = new Y.Doc();
  const awareness = new Awareness(doc);
  const loaded = createStore(false);
  const receipts = createStore(noReceipts);
  const role = createStore<Role | null>(null);
  const ending = createStore<Ending | null>(null);
  const connection = connect(documentId, awareness, { onEvent, onTurnedAway: end });
  const unfinished = new Set<Promise<void>>();
  let silence: ReturnType<typeof setTimeout> | undefined;

  function report(now = false): void {
    if (!atLeast(role.get(), 'editor')) return;
    connection.send({ type: 'edited', count: receipts.get().made, now });
  }

  function onEvent(event: LinkEvent): void {
    // Yjs tidies formatting by itself, even in a reader's copy.
    if (ending.get() || (event.type === 'edited' && role.get() && !atLeast(role.get(), 'editor'))) return;
    const next = afterEvent(receipts.get(), event);
    receipts.set(next);
    if (event.type === 'role') role.set(event.role);
    if (event.type === 'up') loaded.set(true);
    if (['edited', 'up', 'role'].includes(event.type)) report();

    if (event.type === 'received' || event.type === 'down') {
      clearTimeout(silence);
      silence = undefined;
    }
    if (next.link === 'up' && next.made > next.received)
      silence ??= setTimeout(onEvent, SILENCE_MS, { type: 'down' });

    if (event.type === 'gone') end('gone');
    if (event.type === 'role' && !atLeast(event.role, 'editor') && next.made > next.received) end('role');
  }

  function close(): void {
    clearTimeout(silence);
    connection.close();
  }

  function end(reason: Ending): void {
    close();
    ending.set(reason);
  }

  async function sent(): Promise<void> {
    await Promise.all(unfinished);
    const { made } = receipts.get();
    return new Promise((resolve, reject) => {
      const stops = [receipts.subscribe(check), ending.subscribe(check)];
      function check(): void {
        if (ending.get()) reject(new Error('This tab no longer follows the document. Reload it.'));
        else if (receipts.get().received >= made) resolve();
        else return;
        for (const stop of stops) stop();
      }
      check();
    });
  }

  function delaySent(work: Promise<void>): void {
    const done: Promise<void> = work.finally(() => unfinished.delete(done));
    unfinished.add(done);
  }

  function isSent(): boolean {
    return !ending.get() && unfinished.size === 0 && receipts.get().received >= receipts.get().made;
  }

  const undoManager = createUndoManager(doc);
  return {
    doc,
    awareness,
    undoManager,
    loaded,
    receipts,
    role,
    ending,
    sent,
    isSent,
    delaySent,
    saveNow: () => report(true),
    end,
    close,
  };
}
