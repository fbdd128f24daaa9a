import { toast } from '@/components/ui/toast';
import type { DocumentEntry } from '@/lib/documents/types';
import { downloadCopy, type SetAside } from './copy';
import { isAtRisk } from './receipts';
import { openSession, type Session } from './session';
import { createStore, type Store } from './store';

/** A document that this tab has open, through however many sessions. */
export interface Held {
  session: Store<Session>;
  setAside: Store<SetAside | null>;
}

const held = new Map<string, Held & { views: number }>();

function wouldLoseEdits({ session, setAside }: Held): boolean {
  const { ending, receipts } = session.get();
  return setAside.get()?.unsaved === true || (!ending.get() && isAtRisk(receipts.get()));
}

function warnBeforeClosing(event: BeforeUnloadEvent): void {
  if ([...held.values()].some(wouldLoseEdits)) event.preventDefault();
}

/** A session outlives its last view until its edits are stored, so that going to another page loses nothing. */
function closeIfIdle(documentId: string): void {
  const entry = held.get(documentId);
  if (!entry || entry.views > 0) return;
  const session = entry.session.get();
  const { made, stored } = session.receipts.get();
  if (made > stored && !session.ending.get()) return;
  const copy = entry.setAside.get();
  if (copy?.unsaved) {
    toast(`Your last edits to ${copy.document.path} were not saved.`, {
      label: 'Download my text',
      run: () => downloadCopy(copy),
    });
    // The offer stands on the document's page, if there still is one.
    if (copy.ending !== 'gone') return;
  }
  held.delete(documentId);
  session.close();
}

function watch(document: DocumentEntry, entry: Held): void {
  const session = entry.session.get();
  let { stored } = session.receipts.get();
  session.receipts.subscribe(() => {
    if (stored === session.receipts.get().stored) return;
    stored = session.receipts.get().stored;
    closeIfIdle(document.id);
  });
  session.ending.subscribe(() => {
    const ending = session.ending.get() ?? 'gone';
    const unsaved = session.receipts.get().made > stored;
    if (session.loaded.get() && (unsaved || ending === 'epoch') && !entry.setAside.get()?.unsaved) {
      entry.setAside.set({ doc: session.doc, document, ending, unsaved });
    }
    if (ending === 'epoch' || ending === 'role') {
      entry.session.set(openSession(document.id));
      watch(document, entry);
    }
    closeIfIdle(document.id);
  });
}

export function holdDocument(document: DocumentEntry): Held & { release(): void } {
  const entry = held.get(document.id) ?? {
    session: createStore(openSession(document.id)),
    setAside: createStore<SetAside | null>(null),
    views: 0,
  };
  if (!held.has(document.id)) {
    held.set(document.id, entry);
    watch(document, entry);
    addEventListener('beforeunload', warnBeforeClosing);
  }
  entry.views += 1;
  return {
    ...entry,
    release() {
      entry.views -= 1;
      const { receipts, saveNow } = entry.session.get();
      if (receipts.get().made > receipts.get().stored) saveNow();
      // React may be about to mount the same view again.
      setTimeout(closeIfIdle, 0, document.id);
    },
  };
}
