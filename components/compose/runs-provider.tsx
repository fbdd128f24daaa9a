'use client';

import { createContext, lazy, type ReactNode, Suspense, use, useEffect, useMemo, useState } from 'react';
import { api } from '@/components/api/client';
import { poll } from '@/components/api/poll';
import { useLive } from '@/components/live/live-provider';
import { useStore } from '@/components/live/store';
import { toast } from '@/components/ui/toast';
import { atLeast } from '@/lib/documents/types';
import { lastBlockId } from '@/lib/live/tree';
import type { Confirmation } from '@/lib/runs/types';
import { type BlockView, type Board, createBoard } from './board';
import { createRunActions, type RunActions } from './run-actions';
import { runAll } from './run-all';

const ConfirmRun = lazy(() => import('./confirm-run'));
const RunsContext = createContext<{ board: Board; actions: RunActions } | null>(null);

/** Follows the runs of the open document for the blocks inside it. */
export function RunsProvider({ children }: { children: ReactNode }) {
  const { doc, document, sent, isSent } = useLive();
  const documentId = document.id;
  const [asked, setAsked] = useState<{ question: Confirmation; answer(yes: boolean): void }[]>([]);
  const runs = useMemo(() => {
    const board = createBoard();
    const confirm = (question: Confirmation): Promise<boolean> =>
      new Promise((answer) => setAsked((earlier) => [...earlier, { question, answer }]));
    return { board, actions: createRunActions({ documentId, board, sent, isSent, confirm }) };
  }, [documentId, sent, isSent]);

  useEffect(
    () =>
      poll(async (cursor, signal) => {
        const news = await api.runs.watch.query({ documentId, cursor }, { signal });
        if (!signal.aborted) runs.board.hear(news);
        return news.cursor;
      }),
    [documentId, runs],
  );

  const offersRunAll = document.kind === 'page' && atLeast(document.role, 'runner');
  useEffect(() => {
    if (!offersRunAll) return;
    runAll.set(() => {
      const last = lastBlockId(doc);
      if (last) runs.actions.start(last, true);
      else toast('This page has no block to run. Type /compose to add one.');
    });
    return () => runAll.set(null);
  }, [offersRunAll, doc, runs]);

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

export function useRuns(): { board: Board; actions: RunActions } {
  const runs = use(RunsContext);
  if (!runs) throw new Error('A compose block needs a RunsProvider above it.');
  return runs;
}

export function useBlockRun(blockId: string): { view: BlockView; actions: RunActions } {
  const runs = useRuns();
  return { view: useStore(runs.board.block(blockId)), actions: runs.actions };
}
