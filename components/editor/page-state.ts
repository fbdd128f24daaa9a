import { Extension } from '@tiptap/core';
import type { Board } from '@/components/compose/board';
import type { Live } from '@/components/live/live-provider';
import type { Store } from '@/components/live/store';
import type { DocumentEntry } from '@/lib/documents/types';

/** Something that a command must ask before it can go on. */
export type Question =
  | { about: 'link' }
  | { about: 'block' }
  /** The attributes of the selected node. */
  | { about: 'fields' }
  | { about: 'document'; title: string; onPick: (picked: DocumentEntry) => void };

/** What commands and plugins need from outside the editor, as `editor.storage.page`. */
export interface PageState {
  /** Asked anew each time, since the role and the path change while a page is open. */
  live(): Live;
  board: Board;
  navigate(url: string): void;
  focusTitle(): void;
  question: Store<Question | null>;
}

declare module '@tiptap/core' {
  interface Storage {
    page: PageState;
  }
}

export function pageState(state: PageState): Extension {
  return Extension.create({ name: 'page', addStorage: () => state });
}
