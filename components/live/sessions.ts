import { openSession, type Session } from './session';

const held = new Map<string, { session: Session; views: number }>();

function warnBeforeClosing(event: BeforeUnloadEvent): void {
  if ([...held.values()].some(({ session }) => session.atRisk.get())) event.preventDefault();
}

/** A session outlives its last view until its edits are safe, so that going to another page loses nothing. */
function closeIfIdle(documentId: string): void {
  const entry = held.get(documentId);
  if (!entry || entry.views > 0 || entry.session.atRisk.get()) return;
  held.delete(documentId);
  entry.session.close();
}

export function holdSession(documentId: string): { session: Session; release: () => void } {
  const entry = held.get(documentId) ?? { session: openSession(documentId), views: 0 };
  if (!held.has(documentId)) {
    held.set(documentId, entry);
    entry.session.atRisk.subscribe(() => closeIfIdle(documentId));
    addEventListener('beforeunload', warnBeforeClosing);
  }
  entry.views += 1;
  return {
    session: entry.session,
    release() {
      entry.views -= 1;
      // React may be about to mount the same view again.
      setTimeout(closeIfIdle, 0, documentId);
    },
  };
}
