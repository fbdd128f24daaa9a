import { type ReactNode, useState } from 'react';
import { useLive } from '@/components/live/live-provider';
import { Guard } from '@/components/outputs/guard';
import { Tab, TabList, TabPanel, Tabs } from '@/components/ui/tabs';

export type TabName = 'edit' | 'view';

export interface TabProps {
  tab: TabName;
  onTab(tab: TabName): void;
}

/** Without `view`, only the editor. */
export function EditAndView({ tab, onTab, edit, view }: TabProps & { edit: ReactNode; view: ReactNode }) {
  const { readOnly } = useLive();
  const shown = view ? tab : 'edit';
  // Once opened, the editor stays, and with it the caret and the scroll position.
  const [edited, setEdited] = useState(false);
  if (shown === 'edit' && !edited) setEdited(true);
  return (
    <Tabs value={shown} onValueChange={(next) => onTab(next as TabName)} className="flex flex-1 flex-col">
      {view && (
        <TabList label="Document" className="sticky top-0 z-10 bg-canvas px-6">
          <Tab value="edit">{readOnly ? 'Source' : 'Edit'}</Tab>
          <Tab value="view">View</Tab>
        </TabList>
      )}
      <TabPanel value="edit" forceMount tabIndex={-1} className="flex flex-1 flex-col">
        {edited && edit}
      </TabPanel>
      <TabPanel value="view" className="mx-auto w-full max-w-5xl p-3 sm:p-6">
        <Guard content={shown}>{view}</Guard>
      </TabPanel>
    </Tabs>
  );
}
