'use client';

import clsx from 'clsx';
import {
  FileInput,
  LayoutGrid,
  LogIn,
  type LucideIcon,
  Plus,
  Search,
  ShieldAlert,
  Trash2,
  Upload,
} from 'lucide-react';
import { Popover } from '@/components/ui/popover';
import { Loading } from '@/components/ui/spinner';
import { atLeast, type DocumentEntry } from '@/lib/documents/types';
import { AccountMenu } from '../accounts/account-menu';
import { PersonalNotice } from '../accounts/personal-notice';
import { useMe } from '../accounts/session';
import { GoLink, signInUrl } from '../navigation';
import type { View } from '../shell/view';
import { chooseUploads, importPages, newDocument, openTrash } from './actions';
import { AppFileNotice } from './app-file-notice';
import { RootMenu } from './root-menu';
import { Tree } from './tree';
import type { SidebarState } from './use-sidebar';

const row =
  'flex h-7.5 w-full items-center gap-1.5 rounded-md px-1.5 text-muted text-sm -outline-offset-2 hover:bg-hover';

const takeFocus = (element: HTMLElement | null) => element?.focus();

function Label({ icon: Icon, children }: { icon: LucideIcon; children: string }) {
  return (
    <>
      <Icon aria-hidden className="mx-0.5 size-4 text-faint" />
      {children}
    </>
  );
}

interface SidebarProps {
  view: View;
  documents: DocumentEntry[] | undefined;
  state: SidebarState;
  onSearch(): void;
}

export function Sidebar({ view, documents, state, onSearch }: SidebarProps) {
  const me = useMe().data;
  const action = (icon: LucideIcon, label: string, run: () => void, shortcut?: string) => (
    <button
      type="button"
      className={row}
      onClick={() => {
        state.uncover();
        run();
      }}
    >
      <Label icon={icon}>{label}</Label>
      {shortcut && (
        <kbd aria-hidden className="ml-auto font-sans text-faint text-xs max-md:hidden">
          {shortcut}
        </kbd>
      )}
    </button>
  );
  return (
    <>
      <aside
        ref={state.covers ? takeFocus : undefined}
        tabIndex={-1}
        aria-label="Sidebar"
        onKeyDown={(event) => event.key === 'Escape' && state.uncover()}
        className={clsx(
          'w-64 shrink-0 flex-col border-r bg-panel outline-none print:hidden',
          state.open ? 'flex' : 'hidden',
          state.covers && 'fixed inset-y-0 z-40 w-72 shadow-float',
        )}
      >
        <div className="px-2 pt-1.5 pb-3">
          <RootMenu view={view} />
          {action(Search, 'Search', onSearch, /Mac|iP/.test(navigator.platform) ? '⌘K' : 'Ctrl K')}
          {me?.person && (
            <GoLink href="/" className={row}>
              <Label icon={LayoutGrid}>Home</Label>
            </GoLink>
          )}
        </div>
        <AppFileNotice view={view} />
        {documents ? <Tree view={view} documents={documents} onOpen={state.uncover} /> : <Loading />}
        <div className="border-t p-2">
          {atLeast(view.role, 'editor') && (
            <>
              {action(Plus, 'New document', () => newDocument(view))}
              {action(Upload, 'Upload', () => chooseUploads(view))}
              {action(FileInput, 'Import notebook', () => importPages(view))}
              {action(Trash2, 'Trash', () => openTrash(view))}
            </>
          )}
          {me?.confinement?.mode === 'unavailable' && (
            <Popover
              label="Why this server is personal"
              side="top"
              className="w-96"
              trigger={
                <button type="button" className={row}>
                  <Label icon={ShieldAlert}>Personal server</Label>
                </button>
              }
            >
              <PersonalNotice />
            </Popover>
          )}
          {me?.person && <AccountMenu person={me.person} className="w-full px-1.5!" />}
          {me && !me.person && (
            <a href={signInUrl()} className={row}>
              <Label icon={LogIn}>Sign in</Label>
            </a>
          )}
        </div>
      </aside>
      {state.covers && (
        <button
          type="button"
          aria-label="Hide sidebar"
          onClick={state.uncover}
          className="fixed inset-0 z-30 animate-appear bg-black/40"
        />
      )}
    </>
  );
}
