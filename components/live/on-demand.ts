import { useEffect } from 'react';
import { createStore, useStore } from './store';

const SIGNS_OF_USE = ['pointermove', 'pointerdown', 'keydown'];

/**
 * Code that a view can be drawn without. The returned hook gives it, or null until it has come. It is fetched at the
 * first touch of the mouse or keyboard, so as to be there before it is needed, and again when `needed` if that failed.
 */
export function onDemand<Code>(load: () => Promise<Code>): (needed?: boolean) => Code | null {
  const code = createStore<Code | null>(null);
  const fetchCode = (): void => void load().then(code.set, () => {});
  let listening = false;
  return function useCode(needed = false) {
    useEffect(() => {
      if (code.get()) return;
      if (needed) return fetchCode();
      if (listening) return;
      listening = true;
      for (const type of SIGNS_OF_USE) addEventListener(type, fetchCode, { once: true, capture: true });
    }, [needed]);
    return useStore(code);
  };
}
