import type { Editor } from '@tiptap/core';
import { type ReactNode, useRef } from 'react';
import { Floating } from './floating';

interface FloatingFormProps {
  editor: Editor;
  from: number;
  to: number;
  label: string;
  onDone(): void;
  onCancel?(): void;
  children: ReactNode;
}

/** Answers the page's open question. Enter submits it; Escape, or going elsewhere, closes it. */
export function FloatingForm({ editor, from, to, label, onDone, onCancel, children }: FloatingFormProps) {
  const { question } = editor.storage.page;
  const asked = useRef(question.get());

  function close(finish: (() => void) | undefined, refocus: boolean): void {
    if (question.get() !== asked.current) return;
    question.set(null);
    finish?.();
    if (refocus) editor.view.focus();
  }

  return (
    <Floating editor={editor} from={from} to={to} placement="bottom-start" role="dialog" aria-label={label}>
      <form
        tabIndex={-1}
        className="flex w-96 max-w-[calc(100vw-1rem)] flex-col gap-2 p-3 outline-none"
        onSubmit={(event) => {
          event.preventDefault();
          close(onDone, true);
        }}
        onKeyDown={(event) => {
          if (event.key === 'Escape') close(onCancel, true);
          const submits = event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing;
          if (!submits || !(event.target instanceof HTMLTextAreaElement)) return;
          event.preventDefault();
          close(onDone, true);
        }}
        onBlur={(event) => {
          // Going to another window to copy an address is not leaving.
          if (document.hasFocus() && !event.currentTarget.contains(event.relatedTarget))
            close(onCancel, false);
        }}
      >
        {children}
      </form>
    </Floating>
  );
}
