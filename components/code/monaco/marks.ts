import type { Cursor } from '../cursors';
import type { Problem } from '../surface';
import { monaco } from './setup';

// Each of these draws something, and returns the function that removes it.

export function markProblem(model: monaco.editor.ITextModel, { line, column, message }: Problem): () => void {
  if (line > model.getLineCount()) return () => {};
  const start = column ?? model.getLineFirstNonWhitespaceColumn(line);
  const range = new monaco.Range(line, start, line, model.getLineMaxColumn(line));
  const ids = model.deltaDecorations(
    [],
    [
      {
        range,
        options: { isWholeLine: true, className: 'code-problem-line', marginClassName: 'code-problem-line' },
      },
    ],
  );
  monaco.editor.setModelMarkers(model, 'problem', [
    { ...range, message, severity: monaco.MarkerSeverity.Error },
  ]);
  return () => {
    if (model.isDisposed()) return;
    model.deltaDecorations(ids, []);
    monaco.editor.setModelMarkers(model, 'problem', []);
  };
}

export function markCursor(
  editor: monaco.editor.ICodeEditor,
  { client, person }: Cursor,
  offset: () => number,
): () => void {
  const node = Object.assign(document.createElement('div'), { className: 'code-cursor', ariaHidden: 'true' });
  node.style.setProperty('--person', person.color);
  node.append(Object.assign(document.createElement('span'), { textContent: person.name }));
  const widget: monaco.editor.IContentWidget = {
    getId: () => `cursor-${client}`,
    getDomNode: () => node,
    getPosition: () => ({
      position: editor.getModel()?.getPositionAt(offset()) ?? null,
      preference: [monaco.editor.ContentWidgetPositionPreference.EXACT],
    }),
  };
  editor.addContentWidget(widget);
  const moved = editor.onDidChangeModelContent(() =>
    queueMicrotask(() => editor.layoutContentWidget(widget)),
  );
  return () => {
    moved.dispose();
    editor.removeContentWidget(widget);
  };
}
