import { X } from 'lucide-react';
import { useState } from 'react';
import { useLive } from '@/components/live/live-provider';
import { IconButton } from '@/components/ui/icon-button';
import { Tab, TabList, TabPanel, Tabs } from '@/components/ui/tabs';
import { FilesTab } from './files-tab';
import { workspaceTab } from './state';
import { VariablesTab } from './variables-tab';

export default function WorkspacePanel({ tab }: { tab: 'variables' | 'files' }) {
  const isPage = useLive().document.kind === 'page';
  const [opener] = useState(() => document.activeElement);

  function close(): void {
    workspaceTab.set(null);
    if (opener instanceof HTMLElement) opener.focus();
  }

  return (
    <aside
      aria-label="Workspace"
      className="z-20 flex w-88 shrink-0 flex-col border-t border-l bg-canvas max-lg:absolute max-lg:inset-y-0 max-lg:right-0 max-lg:shadow-xl max-sm:w-full print:hidden"
      // An Escape that closed a menu or dialog has done its work.
      onKeyDown={({ key, defaultPrevented }) => key === 'Escape' && !defaultPrevented && close()}
    >
      <Tabs
        value={isPage ? tab : 'files'}
        onValueChange={(next) => workspaceTab.set(next as typeof tab)}
        className="relative flex min-h-0 flex-1 flex-col"
      >
        <TabList label="Workspace" className="shrink-0 px-4 pt-1.5">
          <Tab value="files">Files</Tab>
          {isPage && <Tab value="variables">Variables</Tab>}
        </TabList>
        <IconButton
          icon={X}
          label="Close workspace"
          shortcut="Esc"
          className="absolute top-2 right-2"
          onClick={close}
        />
        <TabPanel value="files" className="flex min-h-0 flex-1 flex-col">
          <FilesTab />
        </TabPanel>
        <TabPanel value="variables" className="flex min-h-0 flex-1 flex-col">
          <VariablesTab />
        </TabPanel>
      </Tabs>
    </aside>
  );
}
