import { useSyncExternalStore } from 'react';
import type { Awareness } from 'y-protocols/awareness';
import * as Y from 'yjs';
import { type Person, personIn } from '@/components/live/people';
import { createStore, type Store } from '@/components/live/store';

export interface Cursor {
  client: number;
  person: Person;
  position: Y.RelativePosition;
}

type CursorsByText = Map<unknown, Cursor[]>;

const NONE: Cursor[] = [];
const stores = new WeakMap<Awareness, Store<CursorsByText>>();

export function shareCursor(awareness: Awareness, text: Y.Text, offset: number | null): void {
  const position = offset === null ? null : Y.createRelativePositionFromTypeIndex(text, offset);
  const next = position && Y.relativePositionToJSON(position);
  if (JSON.stringify(next) !== JSON.stringify(awareness.getLocalState()?.code)) {
    awareness.setLocalStateField('code', next);
  }
}

export function offsetOf(cursor: Cursor, text: Y.Text): number {
  return (text.doc && Y.createAbsolutePositionFromRelativePosition(cursor.position, text.doc)?.index) ?? 0;
}

function readCursors(awareness: Awareness): CursorsByText {
  const cursors: CursorsByText = new Map();
  for (const [client, state] of awareness.getStates()) {
    const person = personIn(state);
    if (client === awareness.clientID || !person || !state.code) continue;
    try {
      const position = Y.createRelativePositionFromJSON(state.code);
      const text = Y.createAbsolutePositionFromRelativePosition(position, awareness.doc)?.type;
      cursors.set(text, [...(cursors.get(text) ?? []), { client, person, position }]);
    } catch {
      // Another tab wrote something that is no position; it simply has no cursor.
    }
  }
  return cursors;
}

/** Sorts everybody's cursors by text once for each change, however many panes there are. */
function storeOf(awareness: Awareness): Store<CursorsByText> {
  const known = stores.get(awareness);
  if (known) return known;
  const store = createStore(readCursors(awareness));
  awareness.on('change', (_: unknown, origin: unknown) => {
    if (origin !== 'local') store.set(readCursors(awareness));
  });
  stores.set(awareness, store);
  return store;
}

/** Other people's cursors in `text`. */
export function useCursors(awareness: Awareness, text: Y.Text): Cursor[] {
  const store = storeOf(awareness);
  return useSyncExternalStore(store.subscribe, () => store.get().get(text) ?? NONE);
}
