import { useEffect, useEffectEvent } from 'react';
import { openDialog } from '../dialogs';
import type { View } from '../shell/view';

/** Opens the palette on Ctrl+K or ⌘K, and gives the function that opens it. */
export function usePalette(view?: View): () => void {
  const open = () => openDialog(import('./palette'), { view });
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    // The code starts to load with the first key of the two, so that what is typed next lands in the palette.
    if (event.key === 'Control' || event.key === 'Meta') import('./palette').catch(() => {});
    if (event.key !== 'k' || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    event.preventDefault();
    open();
  });
  useEffect(() => {
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);
  return open;
}
