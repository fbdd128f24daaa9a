/** `passing` is the start, for somebody who is running a page key by key and may well not edit this block. */
export type Edge = 'start' | 'end' | 'passing';

const targets = new Map<string, (edge: Edge) => void>();
let wanted: { id: string; edge: Edge } | null = null;

/** Puts the caret into a block's code, at once or when that block appears. */
export function focusCode(id: string, edge: Edge = 'start'): void {
  const focus = targets.get(id);
  wanted = focus ? null : { id, edge };
  focus?.(edge);
}

/** Makes `focus` the answer to `focusCode(id)`, until the returned function is called. */
export function offerFocus(id: string, focus: (edge: Edge) => void): () => void {
  targets.set(id, focus);
  if (wanted?.id === id) focusCode(id, wanted.edge);
  return () => {
    if (targets.get(id) === focus) targets.delete(id);
  };
}

/** For a block that has yet to be drawn: `focusCode(id)` calls `draw`, and is answered when the block appears. */
export function drawForFocus(id: string, draw: () => void): () => void {
  return offerFocus(id, (edge) => {
    wanted = { id, edge };
    queueMicrotask(draw);
  });
}
