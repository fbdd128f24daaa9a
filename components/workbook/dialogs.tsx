'use client';

import type { ComponentType, ReactNode } from 'react';
import { createStore, useStore } from '@/components/live/store';
import { toastError } from '@/components/ui/toast';

const shown = createStore<ReactNode>(null);
let opened = 0;

export function closeDialog(): void {
  shown.set(null);
}

/** Shows a dialog once its code has arrived: `openDialog(import('./share-dialog'), { view })`. */
export function openDialog<Props extends object>(
  code: Promise<{ default: ComponentType<Props> }>,
  props: NoInfer<Props>,
): void {
  code.then(
    ({ default: View }) => shown.set(<View key={++opened} {...props} />),
    () => toastError('The server cannot be reached. Try again in a moment.'),
  );
}

export function DialogHost() {
  return useStore(shown);
}
