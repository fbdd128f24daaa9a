'use client';

import { Notice } from '@/components/ui/notice';
import { useMe } from './session';

/** Says why the instance is personal, when it is. */
export function PersonalNotice({ className }: { className?: string }) {
  const confinement = useMe().data?.confinement;
  if (confinement?.mode !== 'unavailable') return null;
  return (
    <Notice tone="warn" className={className}>
      <p>
        <strong className="font-semibold">This server is personal.</strong> Code cannot be sandboxed here, so
        only the first account edits and runs, and everybody else reads.
      </p>
      <p className="mt-1 text-muted">{confinement.reason}</p>
    </Notice>
  );
}
