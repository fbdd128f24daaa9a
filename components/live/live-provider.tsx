'use client';

import { createContext, type ReactNode, use, useLayoutEffect, useMemo, useState } from 'react';
import { Loading } from '@/components/ui/spinner';
import { atLeast, type OpenDocument } from '@/lib/documents/types';
import type { Session } from './session';
import { holdSession } from './sessions';
import { useStore } from './store';

export interface Live extends Session {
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

function Connected({ session, document, children }: Props & { session: Session }) {
  const readOnly = !atLeast(document.role, 'editor');
  const live = useMemo(() => ({ ...session, document, readOnly }), [session, document, readOnly]);
  return <LiveContext value={live}>{children}</LiveContext>;
}

export function LiveProvider(props: Props) {
  const [session, setSession] = useState<Session | null>(null);
  useLayoutEffect(() => {
    const hold = holdSession(props.document.id);
    setSession(hold.session);
    return hold.release;
  }, [props.document.id]);
  return session && <Connected key={session.doc.guid} session={session} {...props} />;
}

/** Holds its children back until the text has arrived: an editor on an empty copy would write that emptiness. */
export function WhenSynced({ children }: { children: ReactNode }) {
  return useStore(useLive().loaded) ? children : <Loading />;
}
