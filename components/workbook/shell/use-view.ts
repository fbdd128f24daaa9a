import { usePathname } from 'next/navigation';
import { useCallback, useEffect, useRef, useState } from 'react';
import { api, refusalCode } from '@/components/api/client';
import { documentUrl, readDocumentUrl } from '@/lib/documents/url';
import type { View } from './view';

interface State {
  /** The last one that loaded. It stays while the next is on its way. */
  view?: View;
  error?: unknown;
  /** The error took away a document that was open. */
  lost?: boolean;
}

/**
 * What the address shows. Once a document is open the tab holds on to its id, not its path: after a rename the
 * address follows it, and a new document under the old name is another one.
 */
export function useView(): State & { reload(): void } {
  const pathname = usePathname();
  const [state, setState] = useState<State>({});
  const held = useRef<{ url: string; id?: string }>(null);
  const latest = useRef(0);

  const reload = useCallback(async () => {
    const url = location.pathname;
    const turn = ++latest.current;
    const isCurrent = () => turn === latest.current && url === location.pathname;
    const again = held.current?.url === url;
    try {
      const view = await api.apps.open.query({
        ...readDocumentUrl(url),
        id: again ? held.current?.id : undefined,
      });
      if (!isCurrent()) return;
      const { document } = view;
      const proper = document ? documentUrl(document.projectId, document.path) : url;
      if (proper !== url) history.replaceState(null, '', proper + location.search + location.hash);
      held.current = { url: location.pathname, id: document?.id };
      setState({ view });
    } catch (error) {
      // A lost connection must not close a page that may hold unsent edits.
      if (!isCurrent() || (again && !refusalCode(error))) return;
      held.current = null;
      setState((before) => ({ error, lost: again || before.lost }));
    }
  }, []);

  useEffect(() => {
    if (pathname.startsWith('/p/') && held.current?.url !== location.pathname) void reload();
  }, [pathname, reload]);

  return { ...state, reload };
}
