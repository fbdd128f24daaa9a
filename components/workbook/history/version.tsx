'use client';

import { trpc } from '@/components/api/client';
import { Tab, TabList, TabPanel, Tabs } from '@/components/ui/tabs';
import { Loaded } from '../loaded';
import { Diff, Note } from './diff';

interface VersionProps {
  documentId: string;
  id: number;
  previousId?: number;
  currentId: number;
}

// Typing goes on adding to the latest revision, so none is kept for the next time.
const fresh = { gcTime: 0 };

function Comparison({ documentId, from, to }: { documentId: string; from?: number; to: number }) {
  const before = trpc.revisions.get.useQuery({ documentId, id: from ?? to }, fresh);
  const after = trpc.revisions.get.useQuery({ documentId, id: to }, fresh);
  return (
    <Loaded query={before}>
      {(old) => (
        <Loaded query={after}>
          {({ text }) => <Diff before={from === undefined ? '' : (old.text ?? '')} after={text ?? ''} />}
        </Loaded>
      )}
    </Loaded>
  );
}

export function Version({ documentId, id, previousId, currentId }: VersionProps) {
  const version = trpc.revisions.get.useQuery({ documentId, id }, fresh);
  const panel = 'min-h-0 flex-1 overflow-y-auto';
  if (version.data?.text === null)
    return (
      <Note>{`A file of ${version.data.size.toLocaleString()} bytes, which has no text to compare.`}</Note>
    );
  return (
    <Tabs defaultValue="changes" className="flex min-h-0 flex-1 flex-col">
      <TabList label="What to show" className="shrink-0 px-3">
        <Tab value="changes">Changes</Tab>
        <Tab value="since">Changes since</Tab>
        <Tab value="text">Whole text</Tab>
      </TabList>
      <TabPanel value="changes" className={panel}>
        <Comparison documentId={documentId} from={previousId} to={id} />
      </TabPanel>
      <TabPanel value="since" className={panel}>
        <Comparison documentId={documentId} from={id} to={currentId} />
      </TabPanel>
      <TabPanel value="text" className={panel}>
        <Loaded query={version}>
          {({ text }) => (
            <pre className="wrap-anywhere whitespace-pre-wrap p-3 text-[13px] leading-6">{text}</pre>
          )}
        </Loaded>
      </TabPanel>
    </Tabs>
  );
}
