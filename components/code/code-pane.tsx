'use client';

import { type ComponentType, type Ref, useEffect, useImperativeHandle, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type * as Y from 'yjs';
import { useLive } from '@/components/live/live-provider';
import { shareCursor, useCursors } from './cursors';
import type { Edge } from './focus';
import { actionFor, type PaneActions } from './keys';
import { StaticCode } from './static-code';
import type { EditorProps, Problem, Selected, Surface } from './surface';
import { TextField } from './text-field';
import { useKeptCaret } from './use-kept-caret';

export interface PaneHandle {
  focus(at: Edge | { line: number }): void;
}

interface Props extends PaneActions {
  ref?: Ref<PaneHandle>;
  text: Y.Text;
  language: string;
  label: string;
  prose?: boolean;
  manifest?: boolean;
  placeholder?: string;
  problem?: Problem;
}

/** Monaco takes over in a pause, so that starting it delays neither a keystroke nor a run's output. */
const PAUSE_MS = 250;
const LINGER_MS = 1000;

function offsetAt(code: string, at: Edge | { line: number }): number {
  if (typeof at === 'string') return at === 'end' ? code.length : 0;
  return code.split('\n', at.line).join('\n').length;
}

/** Code that grows with its text. It is static until it has the focus, and again soon after. */
export function CodePane({ ref, onRun, onLeave, onRemove, prose = false, ...shared }: Props) {
  const { text } = shared;
  const { awareness, undoManager, readOnly } = useLive();
  const cursors = useCursors(awareness, text);
  const root = useRef<HTMLDivElement>(null);
  const surface = useRef<Surface | null>(null);
  const handed = useRef<Selected | null>(null);
  const passing = useRef(false);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const [typing, setTyping] = useState<{ Editor?: ComponentType<EditorProps> } | null>(null);
  const Editor = readOnly ? undefined : typing?.Editor;
  const hasFocus = (): boolean => root.current?.contains(document.activeElement) ?? false;

  function after(delay: number, act: () => void): void {
    clearTimeout(timer.current);
    timer.current = setTimeout(act, delay);
  }

  async function upgrade(): Promise<void> {
    const pause = timer.current;
    // Where Monaco cannot be fetched, the plain field goes on working.
    const loaded = await import('./monaco/editor').catch(() => null);
    if (!loaded || timer.current !== pause || !hasFocus() || !surface.current) return;
    if (surface.current.isBusy() || root.current?.matches(':active')) return after(PAUSE_MS, upgrade);
    // At once: a key that left this pane in between would have its focus taken back.
    flushSync(() => setTyping((now) => (now?.Editor ? now : { Editor: loaded.MonacoEditor })));
  }

  function awaitPause(): void {
    if (typing && !Editor) after(PAUSE_MS, upgrade);
  }

  function enter(selected: Selected): void {
    handed.current = selected;
    if (surface.current) surface.current.focus(selected);
    else setTyping({});
  }

  function rest(): void {
    if (hasFocus()) return;
    surface.current = null;
    setTyping(null);
  }

  useImperativeHandle(ref, () => ({
    focus(at) {
      const offset = offsetAt(text.toString(), at);
      passing.current = at === 'passing';
      if (readOnly) root.current?.querySelector<HTMLElement>('[role=textbox]')?.focus();
      else enter({ anchor: offset, head: offset });
    },
  }));
  useKeptCaret({ root, text, enter, selected: () => surface.current?.selected() });
  useEffect(() => () => clearTimeout(timer.current), []);
  useEffect(() => {
    if (!readOnly) return;
    surface.current = null;
    setTyping(null);
  }, [readOnly]);

  const surfaceProps = {
    ...shared,
    prose,
    ref(next: Surface | null) {
      handed.current = surface.current?.selected() ?? handed.current;
      surface.current = next;
    },
    takeOver: () => surface.current?.selected() ?? handed.current,
    onCaret: (offset: number) => hasFocus() && shareCursor(awareness, text, offset),
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only listens to the text box inside
    <div
      ref={root}
      className="code-pane"
      onFocus={() =>
        typing && (Editor || passing.current ? clearTimeout(timer.current) : after(PAUSE_MS, upgrade))
      }
      onPointerUp={awaitPause}
      onBlur={() => {
        passing.current = false;
        shareCursor(awareness, text, null);
        undoManager.stopCapturing();
        after(LINGER_MS, rest);
      }}
      onInput={awaitPause}
      onKeyDownCapture={(event) => {
        awaitPause();
        const history = readOnly ? null : undoManager;
        const action = actionFor(event, {
          text,
          surface: surface.current,
          history,
          onRun,
          onLeave,
          onRemove,
        });
        if (action) event.preventDefault();
        // A block is searched with the rest of its page, by the browser.
        if (action || (event.key === 'f' && (event.ctrlKey || event.metaKey))) event.stopPropagation();
        action?.();
      }}
    >
      {Editor ? (
        <Editor {...surfaceProps} cursors={cursors} />
      ) : (
        <StaticCode
          {...shared}
          prose={prose}
          cursors={cursors}
          onEnter={readOnly ? undefined : enter}
          field={typing && !readOnly && <TextField {...surfaceProps} />}
        />
      )}
    </div>
  );
}
