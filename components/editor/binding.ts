import type { Editor } from '@tiptap/core';
import { type ProsemirrorBinding, ySyncPluginKey } from '@tiptap/y-tiptap';

/** What ties the editor's nodes to the shared tree. */
export function bindingOf({ state }: Pick<Editor, 'state'>): ProsemirrorBinding {
  const sync = ySyncPluginKey.getState(state);
  if (!sync) throw new Error('The editor is not bound to a live document.');
  return sync.binding;
}
