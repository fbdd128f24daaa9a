import { Log } from '@/components/compose/log';
import { ERROR_KIND } from '@/lib/notebook/stored-text';
import type { OutputRef } from '@/lib/runs/types';

/** Printed text or an error that came with a notebook. */
export function StoredText({ text, kind, title }: Pick<OutputRef, 'kind' | 'title'> & { text: string }) {
  if (kind !== ERROR_KIND) return <Log text={text} label="Stored output" />;
  return (
    <details className="rounded-md bg-danger-soft px-3 py-2">
      <summary className="wrap-anywhere font-mono text-[13px] text-danger">{title ?? 'Error'}</summary>
      <Log text={text} label="Stored traceback" />
    </details>
  );
}
