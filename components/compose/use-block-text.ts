import { useCallback, useMemo, useSyncExternalStore } from 'react';
import * as Y from 'yjs';
import { type BlockText, blocksOf, blockText } from '@/lib/live/layout';

/** Another tab may have put anything in a block's place. */
export function soundBlockText(doc: Y.Doc, id: string): BlockText | undefined {
  const text = blockText(doc, id);
  return text?.settings instanceof Y.Text && text.script instanceof Y.Text ? text : undefined;
}

/** A block's texts. They can arrive after its node, and its fence changes when it is converted. */
export function useBlockText(doc: Y.Doc, id: string): BlockText | undefined {
  const fields = useSyncExternalStore(
    useCallback(
      (changed: () => void) => {
        blocksOf(doc).observe(changed);
        return () => blocksOf(doc).unobserve(changed);
      },
      [doc],
    ),
    () => blocksOf(doc).get(id),
  );
  const fence = useSyncExternalStore(
    useCallback(
      (changed: () => void) => {
        fields?.observe(changed);
        return () => fields?.unobserve(changed);
      },
      [fields],
    ),
    () => fields?.get('fence'),
  );
  return useMemo(() => (fields && fence ? soundBlockText(doc, id) : undefined), [doc, id, fields, fence]);
}
