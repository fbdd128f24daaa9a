import { Eraser, Play } from 'lucide-react';
import { useDeferredValue, useMemo } from 'react';
import { DocumentEditor } from '@/components/code/document-editor';
import { useText } from '@/components/code/use-text';
import { useLive } from '@/components/live/live-provider';
import { ParamsSlot } from '@/components/params/slot';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { textOf, WHOLE_DOCUMENT } from '@/lib/live/layout';
import { checkSettings } from './check-settings';
import { EditAndView, type TabProps } from './edit-and-view';
import { Heading } from './heading';
import { isBusy, RunBar, useMayRun } from './run-bar';
import { RunResult } from './run-result';
import { useBlockRun } from './runs-provider';
import { SettingsNote } from './settings-note';

export default function ComposeDocument({ tab, onTab }: TabProps) {
  const text = textOf(useLive().doc);
  const source = useDeferredValue(useText(text));
  const checked = useMemo(() => checkSettings('vance-compose', source), [source]);
  const { view, actions } = useBlockRun(WHOLE_DOCUMENT);
  const mayRun = useMayRun();
  const busy = isBusy(view);
  const hasResult = view.run !== null || view.storedOutputs.length > 0;

  function run(): void {
    if (checked.problem) return;
    if (mayRun && !busy) actions.start(WHOLE_DOCUMENT);
    onTab('view');
  }

  const edit = (
    <>
      <DocumentEditor
        text={text}
        language="yaml"
        label="Manifest"
        manifest
        problem={checked.problem}
        onRun={run}
      />
      <div className="pb-2 empty:hidden">
        <SettingsNote checked={checked} />
      </div>
    </>
  );
  const results = (
    <>
      <ParamsSlot className="mb-3" />
      <div className="rounded-lg border bg-panel">
        <Heading checked={checked} />
        <SettingsNote checked={checked} />
        <RunBar
          view={view}
          obstacle={checked.problem && 'Mend the manifest first'}
          onRun={run}
          onStop={() => actions.stop(WHOLE_DOCUMENT)}
        >
          {mayRun && (
            <Button
              size="sm"
              variant="ghost"
              icon={Eraser}
              disabled={busy || !hasResult}
              onClick={() => actions.clear(WHOLE_DOCUMENT)}
            >
              Clear Output
            </Button>
          )}
        </RunBar>
      </div>
      <RunResult blockId={WHOLE_DOCUMENT} view={view} fixedOutputs={checked.fixedOutputs} near roomy />
      {!hasResult && !busy && !checked.fixedOutputs && (
        <EmptyState icon={Play} title="No output yet">
          {mayRun
            ? 'Run it, and its log and outputs appear here.'
            : 'Its log and outputs appear here once somebody runs it.'}
        </EmptyState>
      )}
    </>
  );
  return <EditAndView tab={tab} onTab={onTab} edit={edit} view={results} />;
}
