import { type RefObject, useEffectEvent, useLayoutEffect } from 'react';
import type * as Y from 'yjs';
import type { Selected } from './surface';

const KEPT_MS = 1000;
const kept = new WeakMap<Y.Text, { selected: Selected; until: number }>();

interface Pane {
  root: RefObject<HTMLElement | null>;
  text: Y.Text;
  selected(): Selected | undefined;
  enter(selected: Selected): void;
}

/** A block that somebody moves is built anew. This carries the caret over, so that whoever types in it goes on. */
export function useKeptCaret({ root, text, ...pane }: Pane): void {
  const read = useEffectEvent(pane.selected);
  const enter = useEffectEvent(pane.enter);
  useLayoutEffect(() => {
    const element = root.current as HTMLElement;
    let focused = false;
    const listening = new AbortController();
    const { signal } = listening;
    element.addEventListener('focusin', () => (focused = true), { signal });
    // Being taken out of the page is not the person leaving.
    const left = (): void => {
      if (element.isConnected) focused = element.contains(document.activeElement);
    };
    element.addEventListener('focusout', () => setTimeout(left), { signal });

    const earlier = kept.get(text);
    if (earlier && Date.now() < earlier.until) enter(earlier.selected);
    kept.delete(text);
    return () => {
      listening.abort();
      const selected = focused && read();
      if (selected) kept.set(text, { selected, until: Date.now() + KEPT_MS });
    };
  }, [root, text]);
}
