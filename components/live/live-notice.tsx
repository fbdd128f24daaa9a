'use client';

import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { downloadCopy } from './copy';
import { useLive } from './live-provider';
import type { Ending } from './session';
import { useStore, useStorePart } from './store';

const reasons: Record<Ending, string> = {
  schema: 'This document needs a newer editor than the one in this tab. Reload to go on.',
  epoch: 'The server rebuilt this document while this tab was away, so you now see the stored version.',
  gone: 'This document was deleted, or is no longer shared with you.',
  role: 'You may no longer edit this document.',
};

function Banner({ tone, text, children }: { tone: 'warn' | 'danger'; text: string; children: ReactNode }) {
  return (
    <Notice tone={tone} className="mx-3 my-2 shrink-0">
      <div className="flex flex-wrap items-start gap-x-2 gap-y-2">
        <p className="min-w-60 flex-1">{text}</p>
        <div className="-my-1 flex gap-2">{children}</div>
      </div>
    </Notice>
  );
}

/** Says why a document cannot be edited or saved, and offers the tab's own text where that is in danger. */
export function LiveNotice() {
  const live = useLive();
  const { readOnly, document, doc } = live;
  const copy = useStore(live.setAside);
  const ending = useStore(live.ending) ?? copy?.ending;
  const failure = useStorePart(live.receipts, (receipts) => receipts.failure);
  const download = (
    <Button size="sm" onClick={() => downloadCopy(copy ?? { doc, document })}>
      Download my text
    </Button>
  );

  if (ending) {
    const text = reasons[ending] + (copy?.unsaved ? ' Your last edits were not saved.' : '');
    return (
      <Banner tone={copy?.unsaved ? 'danger' : 'warn'} text={text}>
        {copy && download}
        {ending === 'schema' ? (
          <Button size="sm" variant="primary" onClick={() => location.reload()}>
            Reload
          </Button>
        ) : (
          copy && (
            <Button size="sm" variant="ghost" onClick={() => live.setAside.set(null)}>
              {copy.unsaved ? 'Discard it' : 'Dismiss'}
            </Button>
          )
        )}
      </Banner>
    );
  }
  if (failure !== null && !readOnly) {
    return (
      <Banner tone="danger" text={`The latest edits are not saved. ${failure}`}>
        {download}
      </Banner>
    );
  }
  if (!readOnly) return null;
  const may = document.role === 'runner' ? 'read and run' : 'read';
  return (
    <p
      role="status"
      className="flex shrink-0 items-center justify-center gap-2 bg-panel px-4 py-1.5 text-muted text-xs"
    >
      <Lock aria-hidden className="size-3.5 shrink-0" />
      Read-only. {document.roleNote ?? `You may ${may} this document; ask an owner if you need to edit it.`}
    </p>
  );
}
