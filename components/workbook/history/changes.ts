import { diffWordsWithSpace, structuredPatch } from 'diff';

const PATIENCE_MS = 1000;
const LONGEST_REFINED = 2000;

export interface ChangedLine {
  kind: 'same' | 'added' | 'removed' | 'gap';
  /** `changed` marks the words in which a line differs from the one that it replaced. */
  parts: { text: string; changed?: boolean }[];
}

const kinds = { ' ': 'same', '+': 'added', '-': 'removed' } as const;

function markWords(removed: ChangedLine, added: ChangedLine): void {
  const [before = '', after = ''] = [removed.parts[0]?.text, added.parts[0]?.text];
  if (before.length + after.length > LONGEST_REFINED) return;
  const words = diffWordsWithSpace(before, after);
  removed.parts = words
    .filter((word) => !word.added)
    .map((word) => ({ text: word.value, changed: word.removed }));
  added.parts = words
    .filter((word) => !word.removed)
    .map((word) => ({ text: word.value, changed: word.added }));
}

/** The lines that differ, with a few around them. Undefined when the texts are too far apart to compare quickly. */
export function changedLines(before: string, after: string): ChangedLine[] | undefined {
  const patch = structuredPatch('', '', before, after, '', '', {
    context: 3,
    timeout: PATIENCE_MS,
    stripTrailingCr: true,
  });
  return patch?.hunks.flatMap((hunk, index) => {
    const lines = hunk.lines.flatMap((line): ChangedLine[] => {
      const kind = kinds[line[0] as keyof typeof kinds];
      return kind ? [{ kind, parts: [{ text: line.slice(1) }] }] : [];
    });
    for (const [at, line] of lines.entries()) {
      const next = lines[at + 1];
      const alone = lines[at - 1]?.kind !== 'removed';
      if (alone && line.kind === 'removed' && next?.kind === 'added') markWords(line, next);
    }
    return index === 0 ? lines : [{ kind: 'gap' as const, parts: [] }, ...lines];
  });
}
