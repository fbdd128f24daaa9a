import { useEffect, useEffectEvent } from 'react';
import { workspaceChanges } from './state';

/** While a page runs, asking after each block would hold up the next. */
const PAUSE_MS = 150;

/** Asks a query again whenever a workspace may have changed. */
export function useRefresh(query: { refetch(): unknown }): void {
  const refetch = useEffectEvent(() => void query.refetch());
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const stop = workspaceChanges.subscribe(() => {
      clearTimeout(timer);
      timer = setTimeout(() => refetch(), PAUSE_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
}
