import type { KeyboardEvent } from 'react';
import type * as Y from 'yjs';
import type { Surface } from './surface';

export type Direction = 'up' | 'down' | 'escape';

export interface PaneActions {
  /** `advance` is set for Shift+Enter, and not for Ctrl+Enter. */
  onRun?(advance: boolean): void;
  onLeave?(direction: Direction): void;
  /** Backspace in an empty pane. */
  onRemove?(): void;
}

interface Pane extends PaneActions {
  text: Y.Text;
  /** Null while the code is static. */
  surface: Surface | null;
  /** Null when the text cannot be changed. */
  history: Y.UndoManager | null;
}

/**
 * What a key does in this pane, if it is ours. Monaco's own shortcuts are shared by all its editors and its
 * undo knows nothing of other people's edits, so these keys are taken before they reach it.
 */
export function actionFor(event: KeyboardEvent, pane: Pane): (() => void) | undefined {
  const { onRun, onLeave, onRemove, surface, history } = pane;
  const { key, shiftKey, repeat } = event;
  const command = event.ctrlKey || event.metaKey;
  if (event.nativeEvent.isComposing || event.altKey) return;
  if (key === 'Enter' && (shiftKey || command)) return onRun && (() => repeat || onRun(!command));

  // On a keyboard without Latin letters, shortcuts go by the key's place.
  const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : { 89: 'y', 90: 'z' }[event.keyCode];
  if (command && letter === 'z' && !shiftKey) return () => history?.undo();
  if (command && (letter === 'z' || letter === 'y')) return () => history?.redo();

  if (command || shiftKey || surface?.isBusy()) return;
  if (key === 'Escape') return onLeave && (() => onLeave('escape'));
  if (key === 'Backspace' && history && !repeat && pane.text.length === 0) return onRemove;
  const direction = key === 'ArrowUp' ? 'up' : key === 'ArrowDown' ? 'down' : null;
  if (direction && (surface?.atEdge(direction) ?? true)) return onLeave && (() => onLeave(direction));
}
