import { HocuspocusProvider } from '@hocuspocus/provider';
import { Awareness } from 'y-protocols/awareness';
import * as Y from 'yjs';
import { createStore, type Store } from './store';
import { createUndoManager } from './undo';

export type SaveState = 'connecting' | 'saved' | 'unsaved' | 'offline';

/** One tab's copy of one document, and its connection. */
export interface Session {
  doc: Y.Doc;
  awareness: Awareness;
  undoManager: Y.UndoManager;
  /** Whether the text has arrived. Stays set while the connection is down. */
  loaded: Store<boolean>;
  saveState: Store<SaveState>;
  /** Whether this tab holds edits that would be lost with it. */
  atRisk: Store<boolean>;
  sent(): Promise<void>;
  close(): void;
}

export function openSession(documentId: string): Session {
  const doc = new Y.Doc();
  const awareness = new Awareness(doc);
  const loaded = createStore(false);
  const atRisk = createStore(false);
  const saveState = createStore<SaveState>('connecting');
  const provider = new HocuspocusProvider({
    url: `${location.origin.replace(/^http/, 'ws')}/collab`,
    name: documentId,
    document: doc,
    awareness,
    onSynced: () => loaded.set(true),
    onDisconnect: () => saveState.set('offline'),
    onUnsyncedChanges({ number }) {
      atRisk.set(number > 0);
      if (provider.isAuthenticated) saveState.set(number > 0 ? 'unsaved' : 'saved');
    },
  });
  return {
    doc,
    awareness,
    undoManager: createUndoManager(doc),
    loaded,
    saveState,
    atRisk,
    sent: () =>
      new Promise((resolve) => {
        if (!atRisk.get()) return resolve();
        const stop = atRisk.subscribe(() => {
          stop();
          resolve();
        });
      }),
    close() {
      provider.destroy();
      doc.destroy();
    },
  };
}
