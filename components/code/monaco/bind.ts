import type * as Y from 'yjs';
import { applyEdits, editsOf, endOf } from '../edits';
import { monaco } from './setup';

/** Keeps the editor's model and the shared text equal, edit by edit. Returns the function that ends it. */
export function bind(
  editor: monaco.editor.ICodeEditor,
  model: monaco.editor.ITextModel,
  text: Y.Text,
): () => void {
  let applying = false;
  const alone = (apply: () => void): void => {
    if (applying) return;
    applying = true;
    try {
      apply();
    } finally {
      applying = false;
    }
  };

  const toModel = (event: Y.YTextEvent): void =>
    alone(() => {
      const edits = editsOf(event);
      model.applyEdits(
        edits.map(({ from, to, insert }) => ({
          range: monaco.Range.fromPositions(model.getPositionAt(from), model.getPositionAt(to)),
          text: insert,
        })),
      );
      // A local change that the editor did not make is an undo, and the caret goes to where it happened.
      if (event.transaction.local && editor.hasTextFocus()) {
        const position = model.getPositionAt(endOf(edits));
        editor.setPosition(position);
        editor.revealPosition(position);
      }
    });
  text.observe(toModel);

  const toText = model.onDidChangeContent(({ changes }) =>
    alone(() =>
      applyEdits(
        text,
        changes.map((change) => ({
          from: change.rangeOffset,
          to: change.rangeOffset + change.rangeLength,
          insert: change.text,
        })),
      ),
    ),
  );

  return () => {
    text.unobserve(toModel);
    toText.dispose();
  };
}
