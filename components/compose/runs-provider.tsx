'use client';

import { createContext, lazy, type ReactNode, Suspense, use, useEffect, useMemo, useState } from 'react';
import { api } from '@/components/api/client';
import { useLive } from '@/components/live/live-provider';
import { useStore } from '@/components/live/store';
import type { Confirmation, RunNews } from '@/lib/runs/types';
import { type BlockView, type Board, createBoard } from './board';
import { createRunActions, type RunActions } from './run-actions';

const ConfirmRun = lazy(() => import('./confirm-run'));
const RunsContext = createContext<{ board: Board; actions: RunActions } | null>(null);

const [FIRST_RETRY_MS, LAST_RETRY_MS] = [250, 4000];

async function watch(documentId: string, board: Board, signal: AbortSignal): Promise<void> {
  let cursor: string | null = null;
  let pause = FIRST_RETRY_MS;
  while (!signal.aborted) {
    try {
      const news: RunNews = await api.runs.watch.query({ documentId, cursor }, { signal });
      if (signal.aborted) return;
      board.hear(news);
      [cursor, pause] = [news.cursor, FIRST_RETRY_MS];
    } catch {
      // The save mark already says that the server is away, and the page that access has ended.
      await new Promise((resume) => setTimeout(resume, pause));
      pause = Math.min(pause * 2, LAST_RETRY_MS);
    }
  }
}

/** Follows the runs of the open document for the blocks inside it. */
export function RunsProvider({ children }: { children: ReactNode }) {
  const { document, sent } = useLive();
  const documentId = document.id;
  const [asked, setAsked] = useState<{ question: Confirmation; answer(yes: boolean): void }[]>([]);
  const runs = useMemo(() => {
    const board = createBoard();
    const confirm = (question: Confirmation): Promise<boolean> =>
      new Promise((answer) => setAsked((earlier) => [...earlier, { question, answer }]));
    return { board, actions: createRunActions({ documentId, board, sent, confirm }) };
  }, [documentId, sent]);

  useEffect(() => {
    const stop = new AbortController();
    void watch(documentId, runs.board, stop.signal);
    return () => stop.abort();
  }, [documentId, runs]);

  const [first] = asked;
  return (
    <RunsContext value={runs}>
      {children}
      {first && (
        <Suspense>
          <ConfirmRun
            key={first.question.token}
            question={first.question}
            onAnswer={(yes) => {
              setAsked(asked.slice(1));
              first.answer(yes);
            }}
          />
        </Suspense>
      )}
    </RunsContext>
  );
}

export function useBlockRun(blockId: string): { view: BlockView; actions: RunActions } {
  const runs = use(RunsContext);
  if (!runs) throw new Error('A compose block needs a RunsProvider above it.');
  return { view: useStore(runs.board.block(blockId)), actions: runs.actions };
}
