import { useEffect, useMemo, useState } from 'react';
import type { ComposeFence } from '@/lib/live/layout';
import type { Checked, checkSettings } from './check-settings';

/** Settings that cannot affect how a block looks unless they are wrong wait until the page has settled. */
const UNHURRIED_MS = 2000;
const UNCHECKED: Checked = {};

let loaded: typeof checkSettings | undefined;

/** The parser is large, so a page opens without it and fetches it for the first block that needs it. */
export function useChecked(fence: ComposeFence, settings: string, need: 'now' | 'soon' | 'not yet'): Checked {
  const [check, setCheck] = useState(() => (need === 'now' ? loaded : undefined));
  useEffect(() => {
    if (check || need === 'not yet') return;
    const load = async (): Promise<void> => {
      // Where it cannot be fetched, the server still refuses a wrong manifest.
      loaded ??= (await import('./check-settings').catch(() => undefined))?.checkSettings;
      setCheck(() => loaded);
    };
    const timer = setTimeout(load, need === 'now' ? 0 : UNHURRIED_MS);
    return () => clearTimeout(timer);
  }, [check, need]);
  return useMemo(() => check?.(fence, settings) ?? UNCHECKED, [check, fence, settings]);
}
