'use client';

import { BookOpen } from 'lucide-react';
import { useEffect } from 'react';
import { trpc } from '@/components/api/client';
import { EmptyState } from '@/components/ui/empty-state';
import { atLeast } from '@/lib/documents/types';
import { Loaded } from '../loaded';
import { titleOf, type View } from '../shell/view';
import { AppCards } from './app-cards';
import { NewWorkbookButton } from './new-workbook-button';

export function ProjectHome({ view }: { view: View }) {
  const { projectId } = view;
  const apps = trpc.apps.list.useQuery(undefined, {
    select: (all) => all.filter((app) => app.projectId === projectId),
  });
  const { refetch } = apps;
  // The view is loaded anew whenever the project's documents change.
  useEffect(() => {
    if (view) void refetch({ cancelRefetch: false });
  }, [view, refetch]);

  return (
    <div className="mx-auto w-full max-w-4xl px-6 py-12">
      <div className="mb-8 flex items-center justify-between gap-4">
        <h1 className="truncate font-bold text-3xl leading-10 tracking-tight">{titleOf(view)}</h1>
        {atLeast(view.role, 'editor') && <NewWorkbookButton projectId={projectId} />}
      </div>
      <Loaded query={apps}>
        {(all) =>
          all.length > 0 ? (
            <AppCards apps={all} />
          ) : (
            <EmptyState icon={BookOpen} title="This project has no workbooks">
              A workbook is a set of pages that is shared as one. Documents outside any workbook are in the
              sidebar.
            </EmptyState>
          )
        }
      </Loaded>
    </div>
  );
}
