import { applyPatch, structuredPatch } from 'diff';
import { lineEndOf, toLf, withLineEnd } from '@/lib/live/line-ends';
import type { Draft } from './drafts';

/**
 * The draft's changes, made to the text as it is stored now. Null when somebody else changed the same lines, or
 * those right beside them. A text field has only LF, so the stored line ends are put back.
 */
export function mergeDraft({ base, text }: Draft, stored: string): string | null {
  const merged =
    base === stored
      ? text
      : applyPatch(toLf(stored), structuredPatch('', '', toLf(base), text, '', '', { context: 2 }));
  return merged === false ? null : withLineEnd(merged, lineEndOf(stored));
}
