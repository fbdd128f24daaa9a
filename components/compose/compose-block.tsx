'use client';

import clsx from 'clsx';
import { type KeyboardEvent, memo, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { CodePane, type PaneHandle } from '@/components/code/code-pane';
import { type Edge, offerFocus } from '@/components/code/focus';
import { actionFor, type Direction } from '@/components/code/keys';
import { useNear } from '@/components/code/use-near';
import { useText } from '@/components/code/use-text';
import { useLive } from '@/components/live/live-provider';
import { LOCAL_EDIT } from '@/components/live/undo';
import { useIsApp } from '@/components/params/slot';
import { toastError } from '@/components/ui/toast';
import type { BlockText } from '@/lib/live/layout';
import { scriptKindOf } from '@/lib/manifest/script-kinds';
import { EDITED } from '@/lib/runs/types';
import { BlockTools } from './block-tools';
import { followResult } from './follow-result';
import { Heading } from './heading';
import { affectsLooks, fenceLooks, hasHeading, runsFile, scriptProblem, showsSource } from './looks';
import { isBusy, RunBar, useMayRun } from './run-bar';
import { RunResult } from './run-result';
import { useBlockRun } from './runs-provider';
import { SettingsNote } from './settings-note';
import { useBlockText } from './use-block-text';
import { useChecked } from './use-checked';

interface Props {
  id: string;
  onLeave(direction: Direction): void;
  /** Shift+Enter has started the run. */
  onAdvance(): void;
  onRemove(): void;
}

export const ComposeBlock = memo(function ComposeBlock(props: Props) {
  const text = useBlockText(useLive().doc, props.id);
  return text && <Block key={text.fence} {...props} text={text} />;
});

function Block({ id, text, onLeave, onAdvance, onRemove }: Props & { text: BlockText }) {
  const { doc, readOnly } = useLive();
  const { view, actions } = useBlockRun(id);
  const mayRun = useMayRun();
  const isApp = useIsApp();
  const root = useRef<HTMLDivElement>(null);
  const scriptPane = useRef<PaneHandle>(null);
  const settingsPane = useRef<PaneHandle>(null);
  const near = useNear(root);
  const kind = scriptKindOf(text.fence);
  const { name, placeholder } = fenceLooks[text.fence];
  const settings = useText(text.settings);

  // A manifest with nothing else to show for itself starts unfolded for those who can edit it.
  const [unfolded, setUnfolded] = useState<boolean | undefined>(
    () => (!kind && !readOnly && !hasHeading(settings)) || undefined,
  );
  const showsSettings = unfolded ?? (!kind && showsSource(settings) === true);
  const showsScript = kind && (showsSource(settings) !== false || showsSettings);
  const urgent = showsSettings || affectsLooks(settings);
  const checked = useChecked(text.fence, settings, !near ? 'not yet' : urgent ? 'now' : 'soon');
  const problem = useMemo(() => scriptProblem(view), [view]);

  function run(advance: boolean): void {
    if (checked.problem) return;
    const isEmpty = kind && text.script.length === 0 && !runsFile(settings);
    if (mayRun && !isEmpty && !isBusy(view)) {
      actions.start(id);
      followResult(root.current as HTMLElement);
    }
    if (advance) onAdvance();
    else if (isEmpty) scriptPane.current?.focus('start');
  }

  function showSettingsLine(line: number): void {
    flushSync(() => setUnfolded(true));
    settingsPane.current?.focus({ line });
  }

  function convert(): void {
    import('@/lib/live/convert-block')
      .then((lib) => lib.convertToCompose(doc, id, LOCAL_EDIT))
      .catch(toastError);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== root.current) return;
    const action = actionFor(event, { text: text.script, surface: null, history: null, onRun: run, onLeave });
    if (action) event.preventDefault();
    action?.();
  }

  const focus = useEffectEvent((edge: Edge) => {
    const pane = scriptPane.current ?? settingsPane.current;
    if (pane) pane.focus(edge);
    else root.current?.focus();
  });
  useLayoutEffect(() => offerFocus(id, (edge) => focus(edge)), [id]);

  const onlyResult = isApp && !showsScript && !showsSettings && !checked.skipped;
  const onConvert = kind && !readOnly ? convert : undefined;
  const script = {
    lines: () => text.script.toString().split('\n'),
    show: (line: number) => scriptPane.current?.focus({ line }),
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset does not shrink to its column
    <div
      ref={root}
      role="group"
      aria-label={checked.title ?? `${name} block`}
      data-testid="compose-block"
      data-compose-id={id}
      tabIndex={-1}
      className={clsx(
        'whitespace-normal rounded-lg border font-sans',
        isBusy(view) ? 'border-accent' : 'focus-within:border-line-strong',
        view.turn?.now && 'ring-2 ring-accent/25',
        onlyResult && '-mx-3.5 border-0! ring-0! *:border-0! *:bg-transparent!',
      )}
      onKeyDown={onKeyDown}
    >
      <div className="rounded-t-[7px] bg-panel last:rounded-b-[7px]">
        <Heading checked={checked} />
        {showsScript && (
          <CodePane
            ref={scriptPane}
            text={text.script}
            language={kind.language}
            label={`${name} ${kind.field === 'prompt' ? 'prompt' : 'code'}`}
            prose={kind.field === 'prompt'}
            placeholder={readOnly ? undefined : placeholder}
            problem={problem}
            onRun={run}
            onRemove={onRemove}
            onLeave={(to) =>
              to === 'down' && settingsPane.current ? settingsPane.current.focus('start') : onLeave(to)
            }
          />
        )}
        {showsSettings && (
          <div className={kind && 'border-t border-dashed'}>
            <CodePane
              ref={settingsPane}
              text={text.settings}
              language="yaml"
              label={kind ? 'Settings' : 'Manifest'}
              manifest
              problem={checked.problem}
              onRun={run}
              onRemove={kind ? undefined : onRemove}
              onLeave={(to) =>
                to === 'up' && scriptPane.current ? scriptPane.current.focus('end') : onLeave(to)
              }
            />
          </div>
        )}
        <SettingsNote
          checked={checked}
          onShowLine={readOnly ? undefined : showSettingsLine}
          onConvert={onConvert}
        />
        {!onlyResult && (
          <RunBar
            view={view}
            obstacle={checked.problem && 'Mend the settings first'}
            onRun={() => run(false)}
            onStop={() => actions.stop(id)}
          >
            <BlockTools
              id={id}
              name={name}
              skipped={checked.skipped}
              fold={{ label: kind ? 'Settings' : 'Source', open: showsSettings, set: setUnfolded }}
              onConvert={onConvert}
              onRemove={onRemove}
            />
          </RunBar>
        )}
      </div>
      <RunResult
        blockId={id}
        view={view}
        fixedOutputs={checked.fixedOutputs}
        near={near}
        script={showsScript && view.outOfDate !== EDITED ? script : undefined}
      />
    </div>
  );
}
