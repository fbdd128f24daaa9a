'use client';

import { lazy, Suspense, useRef } from 'react';
import type * as Y from 'yjs';
import { useLive } from '@/components/live/live-provider';
import { Loading } from '@/components/ui/spinner';
import { shareCursor, useCursors } from './cursors';
import { actionFor, type PaneActions } from './keys';
import type { Problem, Surface } from './surface';

const Editor = lazy(async () => ({ default: (await import('./monaco/editor')).MonacoEditor }));

interface Props extends Pick<PaneActions, 'onRun'> {
  text: Y.Text;
  language: string;
  label: string;
  manifest?: boolean;
  problem?: Problem;
}

/** A whole document's text. It fills its place and draws only the lines on screen, so it may be megabytes long. */
export function DocumentEditor({ onRun, ...shared }: Props) {
  const { text, language } = shared;
  const { awareness, undoManager, readOnly } = useLive();
  const cursors = useCursors(awareness, text);
  const root = useRef<HTMLDivElement>(null);
  const surface = useRef<Surface | null>(null);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only listens to the text box inside
    <div
      ref={root}
      tabIndex={-1}
      className="code-pane relative flex min-h-40 flex-1 outline-none"
      onBlur={() => shareCursor(awareness, text, null)}
      onKeyDownCapture={(event) => {
        const history = readOnly ? null : undoManager;
        // Tab indents, so Escape is the keyboard's way out.
        const onLeave = event.key === 'Escape' ? () => root.current?.focus() : undefined;
        const action = actionFor(event, { text, surface: surface.current, history, onRun, onLeave });
        if (!action) return;
        event.preventDefault();
        event.stopPropagation();
        action();
      }}
    >
      <Suspense fallback={<Loading label="Loading the editor" />}>
        <Editor
          {...shared}
          fill
          prose={language === 'markdown'}
          cursors={cursors}
          ref={(next) => (surface.current = next)}
          takeOver={() => null}
          onCaret={(offset) => shareCursor(awareness, text, offset)}
        />
      </Suspense>
    </div>
  );
}
