'use client';

import { Lock } from 'lucide-react';
import { useLive } from './live-provider';

/** Says why a document cannot be edited. */
export function LiveNotice() {
  const { readOnly, document } = useLive();
  if (!readOnly) return null;
  const may = document.role === 'runner' ? 'read and run' : 'read';
  return (
    <p
      role="status"
      className="flex items-center justify-center gap-2 bg-panel px-4 py-1.5 text-muted text-xs"
    >
      <Lock aria-hidden className="size-3.5 shrink-0" />
      Read-only. {document.roleNote ?? `You may ${may} this document; ask an owner if you need to edit it.`}
    </p>
  );
}
