import { useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '@/lib/errors';

export interface Loaded<T> {
  /** Stays while the next one loads, so that nothing flickers. */
  value?: T;
  error?: string;
  loading: boolean;
}

/** Calls `load` whenever `key` changes, and drops the answers to earlier keys. */
export function useLoaded<T>(key: string, load: (signal: AbortSignal) => Promise<T>): Loaded<T> {
  const [settled, setSettled] = useState<{ key?: string; value?: T; error?: string }>({});
  const start = useEffectEvent(load);
  useEffect(() => {
    const stop = new AbortController();
    start(stop.signal).then(
      (value) => stop.signal.aborted || setSettled({ key, value }),
      (error: unknown) => stop.signal.aborted || setSettled({ key, error: messageOf(error) }),
    );
    return () => stop.abort();
  }, [key]);
  const loading = settled.key !== key;
  return { value: settled.value, error: loading ? undefined : settled.error, loading };
}
