import clsx from 'clsx';
import { LoaderCircle } from 'lucide-react';

export function Spinner({ className }: { className?: string }) {
  return <LoaderCircle aria-hidden className={clsx('size-4 shrink-0 animate-spin', className)} />;
}

/** Fills the place of a view that is on its way. It fades in late, so that a short wait shows nothing. */
export function Loading({ label = 'Loading' }: { label?: string }) {
  return (
    <div
      role="status"
      className="flex flex-1 animate-[appear_200ms_300ms_backwards] items-center justify-center gap-2 p-10 text-muted text-sm"
    >
      <Spinner />
      {label}…
    </div>
  );
}
