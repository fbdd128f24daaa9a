'use client';

import { lazy, Suspense, useEffect } from 'react';
import { useLive } from '@/components/live/live-provider';
import { useStore } from '@/components/live/store';
import { hasHistory, hasWorkspace, openHistory, workspaceTab } from './state';

const WorkspacePanel = lazy(() => import('./workspace-panel'));
const HistoryDialog = lazy(() => import('./history-dialog'));

/** The place of the workspace panel and the run history, beside a live document. */
export function AnalysisSlot() {
  const { document } = useLive();
  const tab = useStore(workspaceTab);
  const history = useStore(openHistory);
  useEffect(() => () => openHistory.set(null), []);
  return (
    <>
      <Suspense>{tab && hasWorkspace(document) && <WorkspacePanel tab={tab} />}</Suspense>
      <Suspense>{history && hasHistory(document) && <HistoryDialog {...history} />}</Suspense>
    </>
  );
}
