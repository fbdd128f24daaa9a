import { useState, useSyncExternalStore } from 'react';

const HIDDEN = 'damogran-sidebar-hidden';
const phone = () => matchMedia('(width < 48rem)');

function subscribe(listener: () => void): () => void {
  const query = phone();
  query.addEventListener('change', listener);
  return () => query.removeEventListener('change', listener);
}

export interface SidebarState {
  open: boolean;
  /** On a phone it lies over the page. */
  covers: boolean;
  toggle(): void;
  uncover(): void;
}

export function useSidebar(): SidebarState {
  const narrow = useSyncExternalStore(subscribe, () => phone().matches);
  const [docked, setDocked] = useState(() => localStorage.getItem(HIDDEN) !== 'true');
  const [drawn, setDrawn] = useState(false);
  return {
    open: narrow ? drawn : docked,
    covers: narrow && drawn,
    uncover: () => setDrawn(false),
    toggle() {
      if (narrow) return setDrawn(!drawn);
      localStorage.setItem(HIDDEN, String(docked));
      setDocked(!docked);
    },
  };
}
