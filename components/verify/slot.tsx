'use client';

import { lazy, Suspense, useEffect, useState } from 'react';
import { api } from '@/components/api/client';
import { poll } from '@/components/api/poll';
import { createStore, useStore } from '@/components/live/store';
import type { PageVerdict } from '@/lib/verify/types';

// This file is all that a page loads until it has had a verified run.
const Badge = lazy(() => import('./badge'));

/** The page whose menu has asked for a verified run, until the badge takes that up. */
export const verifyAsked = createStore<string | null>(null);

export function VerifySlot({ documentId }: { documentId: string }) {
  const [verdict, setVerdict] = useState<PageVerdict | null>(null);
  const [wasAsked, setWasAsked] = useState(false);
  if (useStore(verifyAsked) === documentId && !wasAsked) setWasAsked(true);
  useEffect(
    () =>
      poll(async (cursor, signal) => {
        const news = await api.verify.watch.query({ documentId, cursor }, { signal });
        setVerdict(news.verdict);
        return news.cursor;
      }),
    [documentId],
  );
  return <Suspense>{(verdict || wasAsked) && <Badge verdict={verdict} />}</Suspense>;
}
