import { Command } from 'cmdk';
import { useState } from 'react';
import { trpc } from '@/components/api/client';
import { useLive } from '@/components/live/live-provider';
import { Dialog } from '@/components/ui/dialog';
import { DocumentIcon } from '@/components/workbook/document-icon';
import { labelOf } from '@/lib/documents/names';
import { folderOf, isWithin } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';

const SHOWN = 50;

interface Props {
  title: string;
  onClose(picked?: DocumentEntry): void;
}

export default function DocumentPicker({ title, onClose }: Props) {
  const { document: here } = useLive();
  const { data: documents, error } = trpc.documents.list.useQuery(
    { projectId: here.projectId },
    { staleTime: Number.POSITIVE_INFINITY },
  );
  const [search, setSearch] = useState('');
  const words = search.toLowerCase().split(/\s+/);
  const nearness = ({ path, kind }: DocumentEntry) =>
    (isWithin(path, here.baseDir) ? 2 : 0) + (kind === 'page' ? 1 : 0);
  const found = (documents ?? [])
    .filter(({ id, kind }) => id !== here.id && kind !== 'app')
    .filter((entry) =>
      words.every((word) => `${entry.title ?? ''} ${entry.path}`.toLowerCase().includes(word)),
    )
    .sort((a, b) => nearness(b) - nearness(a))
    .slice(0, SHOWN);

  return (
    <Dialog title={title} size="md" bare onClose={() => onClose()}>
      <Command label={title} shouldFilter={false}>
        <Command.Input
          value={search}
          onValueChange={setSearch}
          placeholder={`${title}…`}
          className="h-12 w-full border-b bg-transparent px-4 text-base outline-none"
        />
        <Command.List className="max-h-80 overflow-y-auto p-1">
          <Command.Empty className="p-6 text-center text-muted">
            {error?.message ?? (documents ? 'No other document has such a name.' : 'Loading…')}
          </Command.Empty>
          {found.map((entry) => (
            <Command.Item
              key={entry.id}
              value={entry.id}
              onSelect={() => onClose(entry)}
              className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-3 data-[selected=true]:bg-hover"
            >
              <DocumentIcon entry={entry} />
              <span className="truncate">{labelOf(entry)}</span>
              <span className="ml-auto truncate text-muted text-xs">{folderOf(entry.path)}</span>
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}
