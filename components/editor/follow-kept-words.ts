import { Plugin, TextSelection } from '@tiptap/pm/state';
import { relativePositionToAbsolutePosition, ySyncPluginKey } from '@tiptap/y-tiptap';
import * as Y from 'yjs';
import { CARETS } from '@/lib/live/keep-words';
import type { Caret } from '@/lib/live/remnant';

/** Keeps the caret behind the words being typed, when they are put back into a block that somebody replaced. */
export function followKeptWords(doc: Y.Doc): Plugin {
  return new Plugin({
    view(view) {
      function follow({ meta }: Y.Transaction): void {
        const carets: Caret[] | undefined = meta.get(CARETS);
        const binding = carets && ySyncPluginKey.getState(view.state)?.binding;
        if (!binding || binding.invalidContentError) return;
        const typed = binding.beforeTransactionSelection?.head?.item ?? null;
        const caret = carets.find(({ end }) => Y.compareIDs(end, typed));
        const pos =
          caret && relativePositionToAbsolutePosition(doc, binding.type, caret.position(), binding.mapping);
        if (pos) view.dispatch(view.state.tr.setSelection(TextSelection.near(view.state.doc.resolve(pos))));
      }
      doc.on('afterTransaction', follow);
      return { destroy: () => doc.off('afterTransaction', follow) };
    },
  });
}
