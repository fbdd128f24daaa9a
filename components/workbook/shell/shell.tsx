'use client';

import { usePathname } from 'next/navigation';
import { AnalysisSlot } from '@/components/analysis/slot';
import { AssistantSlot } from '@/components/assistant/slot';
import { LiveNotice } from '@/components/live/live-notice';
import { LiveProvider } from '@/components/live/live-provider';
import { Loading } from '@/components/ui/spinner';
import { labelOf } from '@/lib/documents/names';
import { readDocumentUrl } from '@/lib/documents/url';
import { useMe } from '../accounts/session';
import { usePalette } from '../palette/use-palette';
import { Sidebar } from '../sidebar/sidebar';
import { useSidebar } from '../sidebar/use-sidebar';
import { Content } from './content';
import { offerFocus } from './offer-focus';
import { TopBar } from './top-bar';
import { Unavailable } from './unavailable';
import { useDocuments } from './use-documents';
import { useView } from './use-view';
import { titleOf } from './view';

/** A project or workbook: the sidebar, and beside it whatever the address names. */
export function Shell() {
  const { view, error, lost, reload } = useView();
  const documents = useDocuments(readDocumentUrl(usePathname()).projectId, !error, reload);
  // Asked for here, so that it travels with the first request and not after it.
  useMe();
  const sidebar = useSidebar();
  const openPalette = usePalette(view);

  if (error) return <Unavailable error={error} lost={lost} retry={reload} />;
  if (!view) {
    return (
      <main className="flex h-dvh">
        <Loading />
      </main>
    );
  }

  const { document } = view;
  const live = document && document.kind !== 'file';
  const body = (
    <>
      <TopBar view={view} sidebar={sidebar} live={Boolean(live)} />
      {live && <LiveNotice />}
      <div className="relative flex min-h-0 flex-1">
        <main
          key={document?.id}
          ref={offerFocus}
          tabIndex={-1}
          className="relative flex min-h-0 min-w-0 flex-1 flex-col overflow-y-auto outline-none print:overflow-visible"
        >
          <Content view={view} />
        </main>
        {live && <AnalysisSlot />}
        {live && <AssistantSlot />}
      </div>
    </>
  );
  return (
    <div className="flex h-dvh print:block print:h-auto">
      <title>{[document && labelOf(document), titleOf(view)].filter(Boolean).join(' · ')}</title>
      <Sidebar view={view} documents={documents} state={sidebar} onSearch={openPalette} />
      <div inert={sidebar.covers} className="flex min-w-0 flex-1 flex-col">
        {live ? (
          <LiveProvider key={document.id} document={document}>
            {body}
          </LiveProvider>
        ) : (
          body
        )}
      </div>
    </div>
  );
}
