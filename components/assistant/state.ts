import { createStore } from '@/components/live/store';
import { atLeast, type OpenDocument } from '@/lib/documents/types';

// With slot.tsx and fix-button.tsx, this is all of the assistant that loads before it is opened.

export const panelOpen = createStore(false);
/** The id of the compose block that the person was last in. */
export const selectedBlock = createStore<string | null>(null);
/** A message that the panel sends as soon as it can. */
export const request = createStore<{ text: string; blockId: string } | null>(null);

export function hasAssistant({ role, kind }: OpenDocument): boolean {
  return kind !== 'file' && atLeast(role, 'editor');
}
