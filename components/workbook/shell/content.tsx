'use client';

import { FilePlus2, FileQuestion, Plus, Trash2 } from 'lucide-react';
import dynamic from 'next/dynamic';
import { PageEditor } from '@/components/editor/page-editor';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Loading } from '@/components/ui/spinner';
import { atLeast } from '@/lib/documents/types';
import { newDocument, openTrash } from '../sidebar/actions';
import type { View } from './view';

const loading = () => <Loading />;

// The page editor is not among these: most addresses need it, so it loads with the shell and not after it.
const TextDocument = dynamic(
  () => import('@/components/compose/text-document').then((code) => code.TextDocument),
  { loading },
);
const FileView = dynamic(() => import('@/components/outputs/file-view').then((code) => code.FileView), {
  loading,
});
const ProjectHome = dynamic(() => import('../home/project-home').then((code) => code.ProjectHome), {
  loading,
});

export function Content({ view }: { view: View }) {
  const { document, app, missing } = view;
  if (document?.kind === 'page') return <PageEditor document={document} />;
  if (document?.kind === 'file') return <FileView document={document} />;
  if (document) return <TextDocument document={document} />;

  const editable = atLeast(view.role, 'editor');
  if (missing) {
    const action = editable && (
      <Button icon={Trash2} onClick={() => openTrash(view)}>
        Look in the trash
      </Button>
    );
    return (
      <EmptyState icon={FileQuestion} title="There is no document at this address" action={action}>
        It may have been moved or deleted. Search for it, or choose another in the sidebar.
      </EmptyState>
    );
  }
  if (!app) return <ProjectHome view={view} />;
  const action = editable && (
    <Button variant="primary" icon={Plus} onClick={() => newDocument(view)}>
      Add a page
    </Button>
  );
  return <EmptyState icon={FilePlus2} title="This workbook has no pages" action={action} />;
}
