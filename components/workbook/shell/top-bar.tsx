'use client';

import { PanelLeft } from 'lucide-react';
import { Presence } from '@/components/live/presence';
import { SaveMark } from '@/components/live/save-mark';
import { Button } from '@/components/ui/button';
import { IconButton } from '@/components/ui/icon-button';
import { VerifySlot } from '@/components/verify/slot';
import { labelOf } from '@/lib/documents/names';
import { folderOf, pathFrom } from '@/lib/documents/paths';
import { DocumentIcon } from '../document-icon';
import { share } from '../sidebar/actions';
import { ItemMenu } from '../sidebar/item-menu';
import type { SidebarState } from '../sidebar/use-sidebar';
import { toolsFor } from './tools';
import { rootOf, titleOf, type View } from './view';

function Breadcrumb({ view }: { view: View }) {
  const { document } = view;
  const sections = document ? folderOf(pathFrom(rootOf(view), document.path)).split('/') : [];
  return (
    <div className="mr-auto flex min-w-0 items-center gap-1.5 px-1.5 text-sm">
      {document && (
        <>
          <span className="shrink-[3] truncate text-muted max-md:hidden">
            {[titleOf(view), ...sections].filter(Boolean).join(' / ')} /
          </span>
          <DocumentIcon entry={document} />
        </>
      )}
      <span className="truncate font-medium">{document ? labelOf(document) : titleOf(view)}</span>
    </div>
  );
}

export function TopBar({ view, sidebar, live }: { view: View; sidebar: SidebarState; live: boolean }) {
  const { document } = view;
  return (
    <header className="flex h-11 shrink-0 items-center gap-1 px-2 print:hidden">
      <IconButton
        icon={PanelLeft}
        label={sidebar.open ? 'Hide sidebar' : 'Show sidebar'}
        onClick={sidebar.toggle}
      />
      <Breadcrumb view={view} />
      {document?.kind === 'page' && <VerifySlot key={document.id} documentId={document.id} />}
      {live && (
        <>
          <Presence />
          <SaveMark />
        </>
      )}
      {view.role === 'owner' && (
        <Button variant="ghost" size="sm" onClick={() => share(view)}>
          Share
        </Button>
      )}
      {toolsFor(document).map(({ label, icon, run }) => (
        <IconButton key={label} icon={icon} label={label} onClick={run} />
      ))}
      {document && (
        <ItemMenu
          view={view}
          item={{ path: document.path, label: labelOf(document), entry: document }}
          label="Document actions"
          align="end"
        />
      )}
    </header>
  );
}
