import { useEffect, useState } from 'react';
import { api, trpc } from '@/components/api/client';
import { poll } from '@/components/api/poll';
import type { DocumentEntry } from '@/lib/documents/types';

/** A project's documents, kept current. `onChange` is also told when roles change, and when access ends. */
export function useDocuments(
  projectId: string,
  active: boolean,
  onChange: () => void,
): DocumentEntry[] | undefined {
  const [documents, setDocuments] = useState<DocumentEntry[]>();
  const utils = trpc.useUtils();
  useEffect(() => {
    if (!active) return;
    return poll(async (cursor, signal) => {
      const news = await api.apps.watch.query({ projectId, cursor }, { signal });
      if (!news.documents) return news.cursor;
      setDocuments(news.documents);
      utils.documents.list.setData({ projectId }, news.documents);
      if (cursor !== null) onChange();
      // A long list is sent at most about once a second, however fast somebody types a title.
      const pause = news.documents.length / 10;
      await new Promise((resolve) => setTimeout(resolve, pause));
      return news.cursor;
    }, onChange);
  }, [projectId, active, onChange, utils]);
  return documents?.[0]?.projectId === projectId || documents?.length === 0 ? documents : undefined;
}
