'use client';

import { Dialog } from '@/components/ui/dialog';
import { Tab, TabList, TabPanel, Tabs } from '@/components/ui/tabs';
import { PersonalNotice } from '../accounts/personal-notice';
import { closeDialog } from '../dialogs';
import type { Area } from './area';
import { Invitations } from './invitations';
import { People } from './people';
import { PublicLink } from './public-link';

export default function ShareDialog({ area, title }: { area: Area; title: string }) {
  return (
    <Dialog
      title={`Share “${title}”`}
      description={
        area.app === undefined
          ? 'People get every workbook and document of this project.'
          : 'People get this workbook, and nothing else of its project.'
      }
      size="md"
      onClose={closeDialog}
    >
      <PersonalNotice className="mb-3" />
      <Tabs defaultValue="people">
        <TabList label="Ways to share">
          <Tab value="people">People</Tab>
          <Tab value="public">Public link</Tab>
        </TabList>
        {/* It stays mounted, as a new invitation link cannot be shown a second time. */}
        <TabPanel value="people" forceMount className="space-y-6 pt-5">
          <Invitations area={area} />
          <People area={area} />
        </TabPanel>
        <TabPanel value="public" className="pt-5">
          <PublicLink area={area} />
        </TabPanel>
      </Tabs>
    </Dialog>
  );
}
