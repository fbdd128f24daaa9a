'use client';

import { BookOpen, Folder, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, trpc } from '@/components/api/client';
import { ScheduleAlerts } from '@/components/schedules/alerts';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Field, Input } from '@/components/ui/input';
import { documentUrl } from '@/lib/documents/url';
import { PersonalNotice } from '../accounts/personal-notice';
import { openDialog } from '../dialogs';
import { Loaded } from '../loaded';
import { GoLink, useGo } from '../navigation';
import { roleTexts } from '../sharing/roles';
import { SiteFrame } from '../site-frame';
import { AppCards } from './app-cards';
import { NewWorkbookButton } from './new-workbook-button';

function Part({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title} className="mt-9">
      <div className="mb-2 flex h-8 items-center justify-between">
        <h2 className="font-medium text-muted text-sm">{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}

function NewProjectButton() {
  const go = useGo();
  const ask = () =>
    openDialog(import('../form-dialog'), {
      title: 'New project',
      description: 'A project holds workbooks and loose documents, and can be shared as a whole.',
      submit: 'Create',
      onSubmit: async (field) =>
        go(documentUrl(await api.projects.create.mutate({ name: field('name') }), '')),
      children: (
        <Field label="Name">
          <Input name="name" required autoComplete="off" />
        </Field>
      ),
    });
  return (
    <Button variant="ghost" size="sm" icon={Plus} onClick={ask}>
      New project
    </Button>
  );
}

export function Home() {
  const apps = trpc.apps.list.useQuery();
  const projects = (trpc.projects.list.useQuery().data ?? []).filter(({ role }) => role);
  const mayCreate = projects.some(({ role }) => role === 'owner' || role === 'editor');
  const mine = apps.data?.filter(({ role }) => role === 'owner') ?? [];
  const shared = apps.data?.filter(({ role }) => role !== 'owner') ?? [];

  return (
    <SiteFrame title="Home">
      {(person) => (
        <>
          <PersonalNotice className="mb-8" />
          <div className="flex items-center justify-between">
            <h1 className="font-bold text-3xl tracking-tight">Workbooks</h1>
            {mayCreate && <NewWorkbookButton />}
          </div>
          <Loaded query={apps}>
            {(all) =>
              all.length === 0 && (
                <EmptyState icon={BookOpen} title="No workbooks yet">
                  {mayCreate
                    ? 'Start one from a template, or from a folder of Markdown.'
                    : 'What others share with you will be here.'}
                </EmptyState>
              )
            }
          </Loaded>
          <ScheduleAlerts />
          {mine.length > 0 && (
            <Part title="Mine">
              <AppCards apps={mine} noteOn={(app) => projects.find(({ id }) => id === app.projectId)?.name} />
            </Part>
          )}
          {shared.length > 0 && (
            <Part title="Shared with me">
              <AppCards apps={shared} noteOn={({ role }) => roleTexts[role].label} />
            </Part>
          )}
          {projects.length > 0 && (
            <Part title="Projects" action={!person.guest && <NewProjectButton />}>
              <ul className="divide-y overflow-hidden rounded-xl border text-sm">
                {projects.map(({ id, name, role }) => (
                  <li key={id}>
                    <GoLink
                      href={documentUrl(id, '')}
                      className="flex h-12 items-center gap-3 px-4 -outline-offset-2 hover:bg-panel"
                    >
                      <Folder aria-hidden className="size-4 shrink-0 text-faint" />
                      <span className="flex-1 truncate font-medium">{name}</span>
                      <span className="text-muted text-xs">{role && roleTexts[role].label}</span>
                    </GoLink>
                  </li>
                ))}
              </ul>
            </Part>
          )}
        </>
      )}
    </SiteFrame>
  );
}
