import type * as Y from 'yjs';
import type { Cursor } from './cursors';

export interface Selected {
  anchor: number;
  head: number;
}

export interface Problem {
  /** From 1. */
  line: number;
  column?: number;
  message: string;
}

/** What takes the typing in a pane: a plain text field at first, and then Monaco. */
export interface Surface {
  selected(): Selected;
  focus(selected: Selected): void;
  /** Whether the caret stands alone on the first or the last line. */
  atEdge(direction: 'up' | 'down'): boolean;
  /** Whether it has its own use for Escape and the arrows just now, or is composing a character. */
  isBusy(): boolean;
}

export interface SurfaceProps {
  ref: (surface: Surface | null) => void;
  text: Y.Text;
  language: string;
  label: string;
  prose: boolean;
  /** Where the caret goes when the surface appears; null leaves the focus where it is. */
  takeOver(): Selected | null;
  onCaret(offset: number): void;
}

export interface EditorProps extends SurfaceProps {
  /** Gives completion and help from the manifest schema. */
  manifest?: boolean;
  /** Fills its parent and scrolls by itself, in place of growing with its text. */
  fill?: boolean;
  placeholder?: string;
  problem?: Problem;
  cursors: Cursor[];
}
