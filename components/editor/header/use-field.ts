import { useCallback, useSyncExternalStore } from 'react';
import { useLive } from '@/components/live/live-provider';
import { LOCAL_EDIT } from '@/components/live/undo';
import { frontMatterOf, setField, textField } from '@/lib/live/front-matter';

/** Follows a plain value that `read` takes from the page's front matter. */
export function useFrontMatter<Value>(read: () => Value): Value {
  const { doc } = useLive();
  const subscribe = useCallback(
    (listener: () => void) => {
      frontMatterOf(doc).observe(listener);
      return () => frontMatterOf(doc).unobserve(listener);
    },
    [doc],
  );
  return useSyncExternalStore(subscribe, read);
}

/** A text field of the page's front matter. */
export function useField(key: string): [string, (value: string) => void] {
  const { doc } = useLive();
  const value = useFrontMatter(() => textField(doc, key));
  return [value, (next) => setField(doc, key, next.replaceAll('\n', ' '), LOCAL_EDIT)];
}
