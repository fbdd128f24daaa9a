'use client';

import { keepPreviousData } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { trpc } from '@/components/api/client';
import { Dialog } from '@/components/ui/dialog';
import { Spinner } from '@/components/ui/spinner';
import { labelOf } from '@/lib/documents/names';
import { folderOf } from '@/lib/documents/paths';
import { documentUrl } from '@/lib/documents/url';
import { fold, searchWords } from '@/lib/fold';
import { limits } from '@/lib/limits';
import { closeDialog } from '../dialogs';
import { DocumentIcon } from '../document-icon';
import { useGo } from '../navigation';
import type { View } from '../shell/view';
import { useCommands } from './commands';
import { Marked } from './marked';
import { sought } from './sought';

const group =
  '**:[[cmdk-group-heading]]:px-2 **:[[cmdk-group-heading]]:py-1.5 **:[[cmdk-group-heading]]:font-medium **:[[cmdk-group-heading]]:text-muted **:[[cmdk-group-heading]]:text-xs';
const item = 'flex cursor-pointer gap-2 rounded-md px-2 py-2 aria-selected:bg-hover';

export default function Palette({ view }: { view?: View }) {
  const go = useGo();
  const [query, setQuery] = useState('');
  const [chosen, setChosen] = useState({ value: '', among: '' });
  const words = searchWords(query);
  // The empty query is sent too: the server reads the pages while the first word is typed.
  const search = trpc.search.find.useQuery(
    { query: query.trim() },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  const hits = words.length > 0 ? (search.data ?? []) : [];
  const commands = useCommands(view).filter(({ label }) => words.every((word) => fold(label).includes(word)));

  // Hits arrive after the keystroke, so the first entry is worked out here and not left to the list.
  const values = [...commands.map(({ label }) => label), ...hits.map(({ id }) => id)];
  const among = values.join();
  const choose = (run: () => void) => () => {
    closeDialog();
    run();
  };

  function openHit(hit: (typeof hits)[number]): void {
    const isNamed = words.every((word) => fold(labelOf(hit)).includes(word));
    go(documentUrl(hit.projectId, hit.path));
    sought.set(isNamed ? null : { documentId: hit.id, words });
  }

  return (
    <Dialog title="Search and commands" size="md" bare onClose={closeDialog}>
      <Command
        label="Search pages and commands"
        shouldFilter={false}
        loop
        vimBindings={false}
        value={chosen.among === among ? chosen.value : (values[0] ?? '')}
        onValueChange={(value) => values.includes(value) && setChosen({ value, among })}
      >
        <div className="flex items-center gap-2.5 border-b px-4 text-muted">
          {search.isFetching && words.length > 0 ? <Spinner /> : <Search aria-hidden className="size-4" />}
          <Command.Input
            value={query}
            onValueChange={setQuery}
            maxLength={limits.searchCharacters}
            placeholder="Search every page, or type a command"
            className="h-12 min-w-0 flex-1 text-base text-ink outline-none"
          />
        </div>
        <Command.List
          label="Results"
          className={`max-h-[min(26rem,65dvh)] scroll-py-2 overflow-y-auto p-2 ${group}`}
        >
          {commands.length > 0 && (
            <Command.Group heading="Commands">
              {commands.map(({ label, icon: Icon, run }) => (
                <Command.Item key={label} value={label} className={item} onSelect={choose(run)}>
                  <Icon aria-hidden className="m-0.5 size-4 text-faint" />
                  {label}
                </Command.Item>
              ))}
            </Command.Group>
          )}
          {hits.length > 0 && (
            <Command.Group heading="Documents">
              {hits.map((hit) => (
                <Command.Item
                  key={hit.id}
                  value={hit.id}
                  className={item}
                  onSelect={choose(() => openHit(hit))}
                >
                  <DocumentIcon entry={hit} />
                  <div className="min-w-0 flex-1">
                    <div className="flex items-baseline justify-between gap-4">
                      <span className="truncate font-medium">
                        <Marked text={labelOf(hit)} words={words} />
                      </span>
                      <span className="shrink-[3] truncate text-muted text-xs">{folderOf(hit.path)}</span>
                    </div>
                    <div className="truncate text-[13px] text-muted">
                      <Marked text={hit.snippet} words={words} />
                    </div>
                  </div>
                </Command.Item>
              ))}
            </Command.Group>
          )}
        </Command.List>
        {(search.error || values.length === 0) && (
          <p role="status" className="px-4 pt-4 pb-8 text-center text-muted">
            {search.error?.message ??
              (search.isFetching ? 'Searching…' : 'No page has all of these words. Try fewer.')}
          </p>
        )}
      </Command>
    </Dialog>
  );
}
