import { type RefObject, useEffect, useState } from 'react';

/** The page scrolls inside an element, which only `scrollMargin` reaches past. */
export const nearMargins = { rootMargin: '600px', scrollMargin: '600px' };

const waiting = new WeakMap<Element, () => void>();
let observer: IntersectionObserver | undefined;

/** Calls back whenever the element comes near the screen, until the returned function is called. */
export function watchNear(element: Element, onNear: () => void): () => void {
  observer ??= new IntersectionObserver((entries) => {
    for (const entry of entries) if (entry.isIntersecting) waiting.get(entry.target)?.();
  }, nearMargins);
  waiting.set(element, onNear);
  observer.observe(element);
  return () => observer?.unobserve(element);
}

/** Turns true, for good, when the element first comes near the screen. */
export function useNear(ref: RefObject<Element | null>): boolean {
  const [near, setNear] = useState(false);
  useEffect(() => {
    if (ref.current && !near) return watchNear(ref.current, () => setNear(true));
  }, [ref, near]);
  return near;
}
