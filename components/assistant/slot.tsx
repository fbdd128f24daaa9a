'use client';

import { lazy, Suspense, useEffect } from 'react';
import { useLive } from '@/components/live/live-provider';
import { useStore } from '@/components/live/store';
import { hasAssistant, panelOpen, request, selectedBlock } from './state';

const Panel = lazy(() => import('./panel'));

/** The selection stays while the focus is outside the document, as it is when the person writes in the panel. */
function followFocus({ target }: FocusEvent): void {
  if (!(target instanceof Element) || !target.closest('main')) return;
  const block =
    target.closest('[data-compose-id]') ??
    target.querySelector('.ProseMirror-selectednode [data-compose-id]');
  selectedBlock.set(block?.getAttribute('data-compose-id') ?? null);
}

/** The assistant's place beside a live document. */
export function AssistantSlot() {
  const offered = hasAssistant(useLive().document);
  const open = useStore(panelOpen);
  useEffect(() => {
    document.addEventListener('focusin', followFocus);
    return () => {
      document.removeEventListener('focusin', followFocus);
      selectedBlock.set(null);
      request.set(null);
    };
  }, []);
  if (!open || !offered) return null;
  return (
    <aside
      aria-label="Assistant"
      className="z-20 flex w-96 shrink-0 flex-col border-t border-l bg-canvas max-lg:absolute max-lg:inset-y-0 max-lg:right-0 max-lg:shadow-xl max-sm:w-full print:hidden"
    >
      <Suspense>
        <Panel />
      </Suspense>
    </aside>
  );
}
