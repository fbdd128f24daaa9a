'use client';

import { Selection } from '@tiptap/pm/state';
import { EditorContent } from '@tiptap/react';
import { lazy, Suspense, useRef, useState } from 'react';
import { RunsProvider } from '@/components/compose/runs-provider';
import { useLive, WhenSynced } from '@/components/live/live-provider';
import { onDemand } from '@/components/live/on-demand';
import { createStore } from '@/components/live/store';
import { ParamsSlot } from '@/components/params/slot';
import { Loading } from '@/components/ui/spinner';
import type { OpenDocument } from '@/lib/documents/types';
import { startLineAt } from './block-actions';
import { PageHeader } from './header/page-header';
import { BlockHandle } from './menus/block-handle';
import type { SlashState } from './menus/slash-command';
import { drafts } from './source/drafts';
import { usePageEditor } from './use-page-editor';
import './page.css';
import './blocks/blocks.css';

const SourceView = lazy(() => import('./source/source-view'));
const useMenus = onDemand(() => import('./menus/floating-menus'));

function Page({ onShowSource }: { onShowSource(): void }) {
  const { readOnly } = useLive();
  const title = useRef<HTMLTextAreaElement>(null);
  const [slashMenu] = useState(() => createStore<SlashState | null>(null));
  const editor = usePageEditor(slashMenu, () => title.current?.focus());
  const menus = useMenus();

  function enterBody(onNewLine: boolean): void {
    const { doc, tr } = editor.state;
    const first = doc.firstChild;
    if (onNewLine && (first?.type.name !== 'paragraph' || first.childCount > 0)) startLineAt(editor, 0);
    else editor.view.dispatch(tr.setSelection(Selection.atStart(doc)));
    editor.view.focus();
  }

  return (
    <article className="flex shrink-0 grow flex-col">
      <PageHeader titleRef={title} onEnterBody={enterBody} onShowSource={onShowSource} />
      <ParamsSlot className="page-column mb-4" />
      <div className="page-body page-column">
        <div className="relative">
          <EditorContent editor={editor} />
          {!readOnly && <BlockHandle editor={editor} />}
        </div>
      </div>
      {/* A click below the last block starts a line there, as the down arrow does. */}
      <div
        aria-hidden
        data-testid="page-end"
        className={readOnly ? 'h-24' : 'min-h-[35vh] grow cursor-text'}
        onClick={() => readOnly || startLineAt(editor, editor.state.doc.content.size)}
      />
      {!readOnly && menus && <menus.SlashMenu editor={editor} menu={slashMenu} />}
      {!readOnly && menus && <menus.Questions editor={editor} />}
    </article>
  );
}

/** A page, inside its `LiveProvider`. */
export function PageEditor({ document }: { document: OpenDocument }) {
  const [showsSource, setShowsSource] = useState(() => drafts.has(document.id));
  return (
    <RunsProvider>
      <WhenSynced>
        {showsSource ? (
          <Suspense fallback={<Loading />}>
            <SourceView onClose={() => setShowsSource(false)} />
          </Suspense>
        ) : (
          <Page onShowSource={() => setShowsSource(true)} />
        )}
      </WhenSynced>
    </RunsProvider>
  );
}
