import clsx from 'clsx';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { FixButton } from '@/components/assistant/fix-button';
import { FoldedIfModel } from '@/components/assistant/model-log';
import { Guard } from '@/components/outputs/guard';
import { Notice } from '@/components/ui/notice';
import { inOrder, isDisplayed } from '@/lib/runs/in-order';
import { isActive, type OutputRef, type RunView } from '@/lib/runs/types';
import type { BlockView } from './board';
import { Failure } from './failure';
import { Log } from './log';
import { TaskLog } from './task-log';

const BlockOutputs = lazy(() => import('./block-outputs'));
const ImportOffer = lazy(() => import('@/components/analysis/import-offer'));
const VariablesOffer = lazy(() => import('@/components/analysis/variables-offer'));

/** A quick run replaces the old result in one step. Emptying it first would make the page jump. */
const KEEP_OLD_MS = 400;

interface Props {
  /** Left out for a run of the history, for which nothing is offered. */
  blockId?: string;
  view: BlockView;
  fixedOutputs?: OutputRef[];
  /** Files are fetched only for blocks near the screen. */
  near: boolean;
  roomy?: boolean;
  /** The script, where it is shown and is still the one that ran. */
  script?: { lines(): string[]; show(line: number): void };
}

function useShownRun(run: RunView | null): RunView | null {
  const [old, setOld] = useState<RunView | null>(null);
  const active = run !== null && isActive(run.status);
  if (!active && old !== run) setOld(run);
  useEffect(() => {
    if (!active) return;
    const timer = setTimeout(() => setOld(null), KEEP_OLD_MS);
    return () => clearTimeout(timer);
  }, [active]);
  return active && !run.tail ? (old ?? run) : run;
}

export function RunResult({ blockId, view, fixedOutputs, near, roomy, script }: Props) {
  const run = useShownRun(view.run);
  const files = (key: string, outputs: OutputRef[]): ReactNode =>
    near &&
    outputs.length > 0 && (
      <Guard key={key} content={run?.id ?? ''}>
        <BlockOutputs outputs={outputs} run={run} roomy={roomy} />
      </Guard>
    );

  const parts: ReactNode[] = [];
  if (run && isActive(run.status)) {
    for (const [place, part] of inOrder(run.tail, fixedOutputs ? [] : (run.displayed ?? [])).entries())
      parts.push(typeof part === 'string' ? <Log key={place} text={part} /> : files(part.uri, [part]));
  } else if (run) {
    const failed = run.tasks.find((task) => task.status !== 'success');
    const message = run.status === 'cancelled' ? undefined : (failed?.error ?? run.error);
    const number = failed?.errorLine;
    const own = run.tasks[0] === failed ? script : undefined;
    const ownFrame = failed?.traceback?.frames.findLast(({ line, library }) => !library && line === number);
    const missingName = failed?.traceback?.missingName;
    const line = number
      ? { number, code: own?.lines()[number - 1] ?? ownFrame?.code, show: own && (() => own.show(number)) }
      : undefined;
    parts.push(
      run.notice && (
        <Notice key="notice" tone="warn">
          {run.notice}
        </Notice>
      ),
    );
    parts.push(
      message && (
        <Failure
          key="failure"
          message={message}
          line={line}
          action={blockId && <FixButton blockId={blockId} error={message} />}
        />
      ),
    );
    parts.push(
      blockId && missingName && near && (
        <Suspense key="offer">
          <VariablesOffer blockId={blockId} name={missingName} />
        </Suspense>
      ),
    );
    parts.push(
      blockId && message && failed && near && (
        <Suspense key="import">
          <ImportOffer blockId={blockId} task={failed} />
        </Suspense>
      ),
    );
    parts.push(
      run.log && (
        <details key="steps" open={Boolean(message) && !failed} className="text-muted text-xs">
          <summary>Set-up, import and export</summary>
          <Log text={run.log} label="Log of set-up, import and export" />
        </details>
      ),
    );
    for (const [index, task] of run.tasks.entries()) {
      const displayed = fixedOutputs ? [] : task.outputs.filter(isDisplayed);
      parts.push(
        (task.log || displayed.length > 0) && (
          <FoldedIfModel key={`${run.id} ${index}`} task={task}>
            <TaskLog
              runId={run.id}
              index={index}
              task={task}
              displayed={near ? displayed : []}
              show={(output) => files(output.uri, [output])}
            />
          </FoldedIfModel>
        ),
      );
      parts.push(
        !fixedOutputs &&
          files(
            `outputs ${index}`,
            task.outputs.filter((output) => !isDisplayed(output)),
          ),
      );
    }
  }
  if (!run || !isActive(run.status))
    parts.push(files('listed', fixedOutputs ?? (run ? [] : view.storedOutputs)));

  if (!parts.some(Boolean)) return null;
  const isOld = view.starting || run !== view.run;
  return (
    <div
      data-testid="run-result"
      className={clsx(
        'space-y-2 px-3.5 py-2.5',
        !roomy && 'border-t',
        isOld && 'opacity-50 transition-opacity delay-100',
      )}
    >
      {parts}
    </div>
  );
}
