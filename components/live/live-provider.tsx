'use client';

import { createContext, type ReactNode, use, useEffect, useLayoutEffect, useMemo, useState } from 'react';
import { trpc } from '@/components/api/client';
import { Loading } from '@/components/ui/spinner';
import { useMe } from '@/components/workbook/accounts/session';
import { atLeast, type OpenDocument } from '@/lib/documents/types';
import { loadPrinter } from './copy';
import { toldAfterPaint } from './paint-first';
import type { Session } from './session';
import { type Held, holdDocument } from './sessions';
import { useStore, useStorePart } from './store';

export interface Live extends Session, Pick<Held, 'setAside'> {
  /** With the role that the server gave last. */
  document: OpenDocument;
  readOnly: boolean;
}

const LiveContext = createContext<Live | null>(null);

export function useLive(): Live {
  const live = use(LiveContext);
  if (!live) throw new Error('useLive needs a LiveProvider above it.');
  return live;
}

interface Props {
  document: OpenDocument;
  children: ReactNode;
}

const PRINTER_DELAY_MS = 5000;

function Connected({ held, document, children }: Props & { held: Held }) {
  const session = useStore(held.session);
  const role = useStore(session.role) ?? document.role;
  const ended = useStore(session.ending) !== null;
  const live = useMemo(
    () => ({
      ...session,
      receipts: toldAfterPaint(session.receipts),
      setAside: held.setAside,
      document: { ...document, role },
      readOnly: ended || !atLeast(role, 'editor'),
    }),
    [session, held, document, role, ended],
  );

  const utils = trpc.useUtils();
  useEffect(() => {
    if (ended || role !== document.role) void utils.documents.open.invalidate();
  }, [utils, ended, role, document.role]);

  const me = useMe().data?.person;
  useEffect(() => {
    const { awareness } = session;
    awareness.setLocalState(me ? { ...awareness.getLocalState(), user: { id: me.id, name: me.name } } : {});
    // A session may go on sending its edits after the person has left for another page.
    return () => awareness.setLocalState({});
  }, [session, me]);

  // A copy is wanted just when the server is away or has a new build, too late to fetch the code for it.
  const printsLater = useStorePart(live.receipts, ({ made }) => made > 0) && document.kind === 'page';
  useEffect(() => {
    if (!printsLater) return;
    const timer = setTimeout(() => loadPrinter().catch(() => null), PRINTER_DELAY_MS);
    return () => clearTimeout(timer);
  }, [printsLater]);

  useEffect(() => {
    function saveOnKey(event: KeyboardEvent): void {
      if (event.key !== 's' || event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      session.saveNow();
    }
    addEventListener('keydown', saveOnKey);
    return () => removeEventListener('keydown', saveOnKey);
  }, [session]);

  return (
    <LiveContext key={session.doc.guid} value={live}>
      {children}
    </LiveContext>
  );
}

export function LiveProvider(props: Props) {
  const [held, setHeld] = useState<Held | null>(null);
  useLayoutEffect(() => {
    const hold = holdDocument(props.document);
    setHeld(hold);
    return hold.release;
  }, [props.document.id]);
  return held && <Connected held={held} {...props} />;
}

/** Holds its children back until the text has arrived: an editor on an empty copy would write that emptiness. */
export function WhenSynced({ children }: { children: ReactNode }) {
  const { loaded, ending } = useLive();
  const ended = useStore(ending);
  return useStore(loaded) ? children : !ended && <Loading />;
}
