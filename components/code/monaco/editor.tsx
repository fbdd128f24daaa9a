import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { useLive } from '@/components/live/live-provider';
import { offsetOf } from '../cursors';
import { metrics } from '../metrics';
import type { EditorProps } from '../surface';
import { bind } from './bind';
import { createModel, optionsFor, surfaceOf } from './create';
import { markCursor, markProblem } from './marks';
import { offerHelp } from './python-help';
import { monaco } from './setup';
import '../code.css';

/** Lets a pane grow with its text, and the page scroll to follow the caret. */
function grow(editor: monaco.editor.ICodeEditor, host: HTMLElement, caret: HTMLElement): void {
  const fit = (): void => {
    host.style.height = `${editor.getContentHeight()}px`;
    editor.layout({ width: host.clientWidth, height: editor.getContentHeight() });
  };
  editor.onDidContentSizeChange(fit);
  fit();
  editor.onDidChangeCursorPosition(({ position, source }) => {
    if (source !== 'keyboard') return;
    caret.style.top = `${editor.getTopForPosition(position.lineNumber, position.column)}px`;
    caret.scrollIntoView({ block: 'nearest' });
  });
}

export function MonacoEditor(props: EditorProps) {
  const { text, language, manifest, fill, problem, cursors } = props;
  const { readOnly, document } = useLive();
  const hostRef = useRef<HTMLDivElement>(null);
  const caretRef = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<monaco.editor.ICodeEditor>();

  const start = useEffectEvent(() => {
    const host = hostRef.current as HTMLElement;
    const selected = props.takeOver();
    const model = createModel(props);
    const created = monaco.editor.create(host, { ...optionsFor(host, props), model, readOnly });
    if (!fill && !props.prose) {
      const numbers = created.getLayoutInfo().lineNumbersWidth;
      created.updateOptions({ lineDecorationsWidth: metrics.gutter - numbers });
    }
    if (!fill) grow(created, host, caretRef.current as HTMLElement);
    const blockId = host.closest('[data-compose-id]')?.getAttribute('data-compose-id');
    if (blockId && language === 'python') offerHelp(created, { documentId: document.id, blockId });
    const unbind = bind(created, model, text);
    const surface = surfaceOf(created, model);
    const share = (): void => void (created.hasTextFocus() && props.onCaret(surface.selected().head));
    created.onDidChangeCursorPosition(() => queueMicrotask(share));
    created.onDidFocusEditorText(share);
    props.ref(surface);
    if (selected) surface.focus(selected);
    created.render();
    setEditor(created);
    return () => {
      props.ref(null);
      unbind();
      created.dispose();
      model.dispose();
    };
  });

  useLayoutEffect(() => start(), [text, language, manifest]);
  useEffect(() => editor?.updateOptions({ readOnly }), [editor, readOnly]);
  useEffect(() => {
    // Editing works without the help, as when offline.
    if (manifest) import('./manifest-help').catch(() => {});
  }, [manifest]);
  useEffect(() => {
    const model = editor?.getModel();
    if (model && problem) return markProblem(model, problem);
  }, [editor, problem]);
  useEffect(() => {
    if (!editor) return;
    const marks = cursors.map((cursor) => markCursor(editor, cursor, () => offsetOf(cursor, text)));
    return () => {
      for (const remove of marks) remove();
    };
  }, [editor, cursors, text]);

  return (
    <div className={fill ? 'absolute inset-0' : 'relative'}>
      <div ref={caretRef} className="absolute scroll-my-10" style={{ height: metrics.lineHeight }} />
      <div ref={hostRef} className="h-full" />
    </div>
  );
}
