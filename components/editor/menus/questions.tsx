import type { Editor } from '@tiptap/core';
import { lazy, Suspense } from 'react';
import { flushSync } from 'react-dom';
import { useStore } from '@/components/live/store';
import { LinkForm } from '../links/link-form';
import { FieldsForm } from './fields-form';
import { SelectionToolbar } from './selection-toolbar';
import { TableToolbar } from './table-toolbar';

const DocumentPicker = lazy(() => import('../links/document-picker'));

/** The form for the page's open question, or else the toolbars. */
export function Questions({ editor }: { editor: Editor }) {
  const { question } = editor.storage.page;
  const asked = useStore(question);
  switch (asked?.about) {
    case 'link':
      return <LinkForm editor={editor} />;
    case 'fields':
      return <FieldsForm editor={editor} />;
    case 'document':
      return (
        <Suspense>
          <DocumentPicker
            title={asked.title}
            onClose={(picked) => {
              // The dialog holds on to the focus for as long as it is there.
              flushSync(() => question.set(null));
              editor.view.focus();
              if (picked) asked.onPick(picked);
            }}
          />
        </Suspense>
      );
    case 'block':
      return null;
    default:
      return (
        <>
          <SelectionToolbar editor={editor} />
          <TableToolbar editor={editor} />
        </>
      );
  }
}
