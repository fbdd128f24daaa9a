import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { documentBytesUrl, request } from '@/components/api/urls';
import { useLive } from '@/components/live/live-provider';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Loading } from '@/components/ui/spinner';
import { toLf } from '@/lib/live/line-ends';
import { SourceField } from '../blocks/source-field';
import { type Draft, drafts, keepDraft } from './drafts';
import { mergeDraft } from './merge';

const REFRESH_MS = 1000;

class Clash extends Error {}

/** The page as it is stored. Edits are saved on request: a half-typed fence would tear up the page for everybody. */
export default function SourceView({ onClose }: { onClose(): void }) {
  const { doc, document, readOnly, sent } = useLive();
  const url = documentBytesUrl(document.projectId, document.path);
  const [draft, setDraft] = useState(drafts.get(document.id) ?? null);

  async function read(): Promise<{ text: string; etag: string }> {
    await sent();
    const response = await request(url, { cache: 'no-store' });
    const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(await response.arrayBuffer());
    return { text, etag: response.headers.get('etag') ?? '' };
  }

  const { data: stored, error, refetch } = useQuery({ queryKey: ['source', url], queryFn: read, gcTime: 0 });
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const refreshSoon = () => {
      clearTimeout(timer);
      timer = setTimeout(refetch, REFRESH_MS);
    };
    doc.on('update', refreshSoon);
    return () => {
      clearTimeout(timer);
      doc.off('update', refreshSoon);
    };
  }, [doc, refetch]);

  function change(next: Draft | null): void {
    keepDraft(document.id, next);
    setDraft(next);
  }

  function close(): void {
    change(null);
    onClose();
  }

  const save = useMutation({
    async mutationFn({ edited, overwrite }: { edited: Draft; overwrite?: boolean }) {
      const { text, etag } = await read();
      const body = mergeDraft(overwrite ? { ...edited, base: text } : edited, text);
      if (body === null) throw new Clash('The lines that you edited have been changed meanwhile.');
      await request(url, { method: 'PUT', headers: { 'if-match': etag }, body });
    },
    onSuccess: close,
  });

  const base = draft?.base ?? stored?.text;
  const failure = save.error ?? error;
  return (
    <section aria-label="Markdown source" className="page-column shrink-0 pb-24">
      <div className="sticky top-0 z-10 flex flex-col gap-2 bg-canvas py-3">
        <div className="flex items-center gap-2">
          <h1 className="flex-1 font-semibold">
            Markdown {draft && <span className="ml-1 font-normal text-sm text-warn">Not saved yet</span>}
          </h1>
          <Button disabled={save.isPending} onClick={close}>
            {draft ? 'Discard changes' : 'Back to the page'}
          </Button>
          {draft && !readOnly && (
            <Button variant="primary" busy={save.isPending} onClick={() => save.mutate({ edited: draft })}>
              Save
            </Button>
          )}
        </div>
        {failure && (
          <Notice tone="danger">
            {failure.message}{' '}
            {draft && failure instanceof Clash && (
              <button
                type="button"
                className="underline"
                onClick={() => save.mutate({ edited: draft, overwrite: true })}
              >
                Save mine, and leave theirs in the history
              </button>
            )}
          </Notice>
        )}
      </div>
      {base === undefined ? (
        !error && <Loading />
      ) : (
        <SourceField
          label="Markdown source"
          spellCheck={false}
          readOnly={readOnly || save.isPending}
          className="min-h-[60vh] rounded-lg border !bg-panel p-4 font-mono text-[13px] leading-6 focus:border-line-strong"
          value={draft?.text ?? toLf(base)}
          onChange={(text) => change(text === toLf(base) ? null : { base, text })}
          onKeyDown={(event) => {
            if (!(event.ctrlKey || event.metaKey) || !['s', 'Enter'].includes(event.key)) return;
            event.preventDefault();
            if (draft) save.mutate({ edited: draft });
          }}
        />
      )}
    </section>
  );
}
