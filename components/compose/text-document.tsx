'use client';

import { lazy, type ReactNode, useState } from 'react';
import { DocumentEditor } from '@/components/code/document-editor';
import { languageOfPath } from '@/components/code/languages';
import { useLive, WhenSynced } from '@/components/live/live-provider';
import { viewKindOf } from '@/components/outputs/document-file';
import { Guard } from '@/components/outputs/guard';
import type { OpenDocument } from '@/lib/documents/types';
import { textOf } from '@/lib/live/layout';
import { EditAndView, type TabName } from './edit-and-view';
import { RunsProvider } from './runs-provider';

const ComposeDocument = lazy(() => import('./compose-document'));
const LiveView = lazy(() => import('./live-view'));

function Body({ document }: { document: OpenDocument }): ReactNode {
  const text = textOf(useLive().doc);
  const kind = viewKindOf(document);
  // The tab outlives a change of kind, which typing `$meta` brings about.
  const [tab, setTab] = useState<TabName>(kind && text.length > 0 ? 'view' : 'edit');
  if (kind === 'compose') {
    return (
      <RunsProvider>
        <ComposeDocument tab={tab} onTab={setTab} />
      </RunsProvider>
    );
  }
  return (
    <EditAndView
      tab={tab}
      onTab={setTab}
      edit={
        <DocumentEditor
          text={text}
          language={languageOfPath(document.path)}
          label={`Text of ${document.path}`}
        />
      }
      view={kind && <LiveView />}
    />
  );
}

/** Any editable text that is not a page. */
export function TextDocument({ document }: { document: OpenDocument }) {
  return (
    <WhenSynced>
      <Guard content={document.kind}>
        <Body document={document} />
      </Guard>
    </WhenSynced>
  );
}
