import { Pencil, RotateCcw } from 'lucide-react';
import { isBusy, useMayRun } from '@/components/compose/run-bar';
import { useRuns } from '@/components/compose/runs-provider';
import { useLive } from '@/components/live/live-provider';
import { IconButton } from '@/components/ui/icon-button';
import { Notice } from '@/components/ui/notice';
import { toast } from '@/components/ui/toast';
import { WHOLE_DOCUMENT } from '@/lib/live/layout';
import type { ParamForm } from '@/lib/params/types';
import { fieldGrid, ParamField, problemWith } from './field';
import { blockIdsOf, RunPage } from './run-page';
import { useValues } from './use-values';

export default function Form({ form, onEdit }: { form: ParamForm; onEdit(): void }) {
  const { doc, document, readOnly } = useLive();
  const { board, actions } = useRuns();
  const mayRun = useMayRun();
  const { texts, type, settle, reset } = useValues(form);
  const { params, problem } = form;
  const isPage = document.kind === 'page';
  if (problem)
    return <Notice tone="warn">{problem} Nothing runs until that is mended in the page's Markdown.</Notice>;

  function run(): void {
    const last = isPage ? blockIdsOf(doc).at(-1) : WHOLE_DOCUMENT;
    if (!last) toast('This page has no block to run yet.');
    else if (mayRun && !isBusy(board.block(last).get())) actions.start(last, isPage);
  }

  const changed = params.some((param) => texts.get(param.name) !== param.default?.toString());
  return (
    <form
      aria-label="Parameters"
      className="rounded-xl border bg-panel p-4 text-sm"
      onSubmit={(event) => {
        event.preventDefault();
        run();
      }}
    >
      <div className={fieldGrid}>
        {params.map((param) => (
          <ParamField
            key={param.name}
            param={param}
            text={texts.get(param.name)}
            disabled={!mayRun}
            onType={(text) => type(param, text)}
            onSettle={(text) => settle(param, text)}
          />
        ))}
      </div>
      {isPage && (
        <div className="mt-4 flex min-h-8 items-center gap-2.5">
          <RunPage
            mayRun={mayRun}
            obstacle={params.some((param) => problemWith(param, texts.get(param.name)))}
          />
          {mayRun && changed && <IconButton icon={RotateCcw} label="Back to the defaults" onClick={reset} />}
          {!readOnly && <IconButton icon={Pencil} label="Edit parameters" onClick={onEdit} />}
        </div>
      )}
    </form>
  );
}
