'use client';

import { FileQuestion } from 'lucide-react';
import Link from 'next/link';
import { EmptyState } from '@/components/ui/empty-state';
import { SiteFrame } from '../site-frame';
import { sections } from './sections';

export function Settings({ section = 'account' }: { section?: string }) {
  return (
    <SiteFrame title="Settings">
      {(person) => {
        const offered = sections.filter(({ adminOnly }) => !adminOnly || person.admin);
        const View = offered.find(({ name }) => name === section)?.View;
        return (
          <>
            <h1 className="mb-8 font-bold text-3xl tracking-tight">Settings</h1>
            <div className="flex gap-x-12 gap-y-6 max-md:flex-col">
              <nav
                aria-label="Settings"
                className="flex shrink-0 flex-wrap content-start gap-0.5 md:w-44 md:flex-col"
              >
                {offered.map(({ name, label, icon: Icon }) => (
                  <Link
                    key={name}
                    href={`/settings/${name}`}
                    aria-current={name === section ? 'page' : undefined}
                    className="flex h-8 items-center gap-2 rounded-md px-2 text-muted text-sm hover:bg-hover aria-[current]:bg-active aria-[current]:font-medium aria-[current]:text-ink"
                  >
                    <Icon aria-hidden className="size-4 max-sm:hidden" />
                    {label}
                  </Link>
                ))}
              </nav>
              <div className="flex min-w-0 max-w-xl flex-1 flex-col gap-10">
                {View ? (
                  <View person={person} />
                ) : (
                  <EmptyState icon={FileQuestion} title="There are no such settings for you" />
                )}
              </div>
            </div>
          </>
        );
      }}
    </SiteFrame>
  );
}
