import { createStore } from '@/components/live/store';
import { atLeast, type OpenDocument } from '@/lib/documents/types';

// With slot.tsx and variables-switch.tsx, this is all of these views that loads before one is opened.

export const workspaceTab = createStore<'variables' | 'files' | null>(null);
/** The run history that is open: a block's, or without `blockId` the app's. */
export const openHistory = createStore<{ blockId?: string } | null>(null);
/** Counts the times that a workspace may have changed: a run ended, or the person changed it by hand. */
export const workspaceChanges = createStore(0);

export function workspaceChanged(): void {
  workspaceChanges.set(workspaceChanges.get() + 1);
}

const hasBlocks = ({ kind }: OpenDocument): boolean => kind === 'page' || kind === 'compose';

export const hasWorkspace = (document: OpenDocument): boolean =>
  hasBlocks(document) && atLeast(document.role, 'editor');
export const hasHistory = (document: OpenDocument): boolean =>
  hasBlocks(document) && atLeast(document.role, 'runner');
