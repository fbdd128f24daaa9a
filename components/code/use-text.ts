import { useCallback, useSyncExternalStore } from 'react';
import type * as Y from 'yjs';

export function useText(text: Y.Text): string {
  const subscribe = useCallback(
    (changed: () => void) => {
      text.observe(changed);
      return () => text.unobserve(changed);
    },
    [text],
  );
  return useSyncExternalStore(subscribe, () => text.toString());
}
