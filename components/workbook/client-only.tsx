'use client';

import { type ReactNode, useSyncExternalStore } from 'react';

const never = () => () => {};

/** Views are built once, ahead of time, and read their address in the browser. */
export function ClientOnly({ children }: { children: ReactNode }) {
  const inBrowser = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  return inBrowser && children;
}
