import type { LiveBlock, Managed } from './types';

/** Ties a Y.Doc to the text that it stands for. There is one kind for pages, and one for all other text. */
export interface Content {
  /** The text as it is now, and what `restore` needs beside it. Unchanged parts keep their bytes. */
  print(): { text: string; memo: unknown };
  /** Takes up a text that was printed from exactly the document's present state. */
  restore(text: string, memo: unknown): void;
  /** Edits the document until it stands for `text`, touching as little as it can. */
  apply(text: string): void;
  /** Takes over how another copy of the document spells its text, after merging with that copy. */
  adopt(other: this): void;
  blocks(): LiveBlock[];
  hasBlock(id: string): boolean;
  /** By block id. It is kept out of Yjs, so that no tab can change it. */
  readonly managed: Map<string, Managed>;
}

export function changeManaged(content: Content, changes: Map<string, Managed | null>): boolean {
  let changed = false;
  for (const [id, managed] of changes) {
    if (!content.hasBlock(id) || sameJson(content.managed.get(id) ?? null, managed)) continue;
    if (managed) content.managed.set(id, managed);
    else content.managed.delete(id);
    changed = true;
  }
  return changed;
}

export function managedChanges(
  before: Map<string, Managed>,
  after: Map<string, Managed>,
): Map<string, Managed | null> {
  const ids = [...new Set([...before.keys(), ...after.keys()])];
  return new Map(
    ids.filter((id) => !sameJson(before.get(id), after.get(id))).map((id) => [id, after.get(id) ?? null]),
  );
}

export function sameJson(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
