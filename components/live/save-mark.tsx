'use client';

import clsx from 'clsx';
import { Check, CircleAlert, CloudOff, Ellipsis, type LucideIcon } from 'lucide-react';
import { Tooltip } from '@/components/ui/tooltip';
import { useLive } from './live-provider';
import { type SaveState, saveStateOf } from './receipts';
import { useStore, useStorePart } from './store';

const marks: Record<SaveState, { icon: LucideIcon; label: string; detail: string; tone?: string }> = {
  connecting: { icon: Ellipsis, label: 'Connecting', detail: 'Waiting for the server.' },
  saved: { icon: Check, label: 'Saved', detail: 'Every edit is stored on the server.' },
  unsaved: { icon: Ellipsis, label: 'Unsaved', detail: 'The latest edits are being stored.' },
  offline: {
    icon: CloudOff,
    label: 'Offline',
    detail: 'Keep this tab open: your edits are merged when the connection returns.',
    tone: 'text-warn',
  },
  failed: {
    icon: CircleAlert,
    label: 'Save failed',
    detail: 'Keep this tab open while the server tries again.',
    tone: 'text-danger',
  },
};

export function SaveMark() {
  const { receipts, ending, readOnly } = useLive();
  const { icon: Icon, label, detail, tone } = marks[useStorePart(receipts, saveStateOf)];
  if (useStore(ending) || (readOnly && !tone)) return null;
  return (
    <Tooltip label={detail}>
      {/* Only trouble is read out: the other states change with every word typed. */}
      <output
        aria-label="Save state"
        aria-live={tone ? 'polite' : 'off'}
        className={clsx('flex shrink-0 select-none items-center gap-1.5 px-1 text-xs', tone ?? 'text-faint')}
      >
        <Icon aria-hidden className="size-3.5" />
        <span className={clsx(!tone && 'max-sm:sr-only')}>{label}</span>
      </output>
    </Tooltip>
  );
}
