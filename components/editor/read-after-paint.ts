import { Extension } from '@tiptap/core';
import { Plugin } from '@tiptap/pm/state';
import type { EditorView } from '@tiptap/pm/view';
import { afterPaint, waitForPaint } from '@/components/live/paint-first';
import { isDesktopChrome } from './desktop-chrome';

/** ProseMirror's own way to read a change late, which it does not declare. Any key or click reads it at once. */
interface ReadsLate {
  domObserver: { flushSoon(): void; forceFlush(always: boolean): void };
}

function readFirstAfterPaint(view: EditorView): void {
  waitForPaint();
  afterPaint(() => view.isDestroyed || (view as unknown as ReadsLate).domObserver.forceFlush(true));
}

/** The browser moves the caret and says so later. Somebody else's edit in between would put it back. */
function keydown(view: EditorView, { key }: KeyboardEvent): void {
  if (/^(Arrow|Page|Home|End)/.test(key)) readFirstAfterPaint(view);
}

function beforeinput(view: EditorView, { inputType, isComposing }: InputEvent): void {
  const { selection, storedMarks } = view.state;
  // In an empty line or a new style, what the browser writes is not yet what the editor will show.
  const looksFinal = selection.empty && selection.$head.parent.content.size > 0 && !storedMarks;
  if (inputType !== 'insertText' || isComposing || !looksFinal) return;
  (view as unknown as ReadsLate).domObserver.flushSoon();
  readFirstAfterPaint(view);
}

/** The browser writes a typed letter into the page by itself, so the editor need not read it until it is painted. */
export const ReadAfterPaint = Extension.create({
  name: 'readAfterPaint',
  addProseMirrorPlugins: () =>
    isDesktopChrome() ? [new Plugin({ props: { handleDOMEvents: { beforeinput, keydown } } })] : [],
});
