import type { Editor } from '@tiptap/core';
import type { Node } from '@tiptap/pm/model';
import { Selection } from '@tiptap/pm/state';
import { useEditor } from '@tiptap/react';
import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useRuns } from '@/components/compose/runs-provider';
import { useLive } from '@/components/live/live-provider';
import { createStore, type Store } from '@/components/live/store';
import { useGo } from '@/components/workbook/navigation';
import { collaboration, dealWithInvalidTree, showSharedText } from './collaboration';
import { editorExtensions } from './extensions';
import { useLanding } from './links/use-landing';
import { type SlashState, slashCommand } from './menus/slash-command';
import { pageState, type Question } from './page-state';

const isBlank = ({ childCount, firstChild }: Node): boolean =>
  childCount === 1 && firstChild?.type.name === 'paragraph' && firstChild.childCount === 0;

/** An editor on the live document. The caller renders it with `EditorContent`. */
export function usePageEditor(slashMenu: Store<SlashState | null>, focusTitle: () => void): Editor {
  const live = useLive();
  const { board } = useRuns();
  const navigate = useGo();
  const latest = useRef(live);
  const [options] = useState(() => ({
    extensions: [
      pageState({
        live: () => latest.current,
        board,
        navigate,
        focusTitle,
        question: createStore<Question | null>(null),
      }),
      collaboration(live),
      slashCommand(slashMenu),
      ...editorExtensions,
    ],
    editable: !live.readOnly,
    injectCSS: false,
    // Pasted Markdown goes through the real parser; these rules would take the stars out of any other text.
    enablePasteRules: ['link'],
    enableCoreExtensions: { delete: false } as const,
    editorProps: {
      attributes: {
        class: 'page-prose',
        role: 'textbox',
        'aria-label': 'Page content',
        'aria-multiline': 'true',
      },
      scrollMargin: 72,
      scrollThreshold: 48,
    },
  }));
  const editor = useEditor({ ...options, immediatelyRender: true });

  useLayoutEffect(() => {
    latest.current = live;
    if (editor.options.editable === live.readOnly) editor.setEditable(!live.readOnly, false);
    dealWithInvalidTree(editor);
  }, [editor, live]);

  useLayoutEffect(() => {
    if (editor.isDestroyed) return;
    showSharedText(editor);
    const { tr, doc } = editor.state;
    editor.view.dispatch(
      tr.setSelection(Selection.findFrom(doc.resolve(0), 1, true) ?? Selection.atStart(doc)),
    );
  }, [editor]);

  // An empty page is there to be written in.
  useEffect(() => {
    if (editor.isDestroyed || !editor.isEditable || !isBlank(editor.state.doc)) return;
    if (!document.activeElement?.closest('input, textarea, [role=dialog]')) editor.view.focus();
  }, [editor]);

  useLanding(editor, live.document.id);

  return editor;
}
