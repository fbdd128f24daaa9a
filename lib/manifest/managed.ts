import { Scalar, stringify } from 'yaml';
import { lineEndOf, toLf, withLineEnd } from '@/lib/live/line-ends';
import type { OutputRef } from '@/lib/runs/types';
import { readMapping } from './read-mapping';

/** What the server appends to a manifest: `$run:` or `$output:`. */
export type Managed = { run: { id: string; startedAt: string } } | { output: OutputRef[] };

/** The line end before it, its comment, its key, and the indented or listed lines below the key. */
const MANAGED_BLOCK =
  /(?:^|\r?\n)(?:# generated[^\n]*\n)?(\$(?:output|run):[^\n]*(?:\n(?:[ \t]+\S|- )[^\n]*)*)\n?/g;

function hasText(value: unknown, keys: string[]): boolean {
  return keys.every((key) => typeof (value as Record<string, unknown> | null)?.[key] === 'string');
}

function readManaged(yaml: string): Managed | null {
  const { $run: run, $output: output } = readMapping(yaml, 'failsafe') ?? {};
  if (hasText(run, ['id', 'startedAt'])) return { run } as Managed;
  return Array.isArray(output) && output.every((ref) => hasText(ref, ['path', 'uri'])) ? { output } : null;
}

/**
 * Separates a stored manifest into what people wrote and what the server appended. Text below the managed
 * block is kept, and so is a block that the server could not have written.
 */
export function splitManaged(text: string): { source: string; managed: Managed | null } {
  let managed: Managed | null = null;
  if (!/\$(?:output|run):/.test(text)) return { source: text, managed };
  const source = text.replace(MANAGED_BLOCK, (whole: string, yaml: string, at: number) => {
    const found = readManaged(`${yaml}\n`);
    if (!found) return whole;
    managed = found;
    const joinsLines = at > 0 && text[at - 1] !== '\n' && at + whole.length < text.length;
    return joinsLines ? lineEndOf(text) : '';
  });
  return { source, managed };
}

/** A blank line inside a value would end the block. */
function onOneLine(value: unknown): unknown {
  if (typeof value !== 'string' || !value.includes('\n')) return value;
  return Object.assign(new Scalar(value), { type: Scalar.QUOTE_DOUBLE });
}

/** The manifest as it is stored: `source` byte for byte, then the managed block. */
export function joinManaged(source: string, managed: Managed | null): string {
  // A typed managed block gets its key quoted: the same to YAML, but never read back as the server's.
  const handwritten = splitManaged(toLf(source)).managed
    ? source.replace(/^(\$(?:output|run)):/gm, '"$1":')
    : source;
  if (!managed) return handwritten;
  const [comment, block] =
    'run' in managed
      ? ['run in progress', { $run: { id: managed.run.id, startedAt: managed.run.startedAt } }]
      : [
          'last run outputs',
          { $output: managed.output.map(({ path, uri, kind, title }) => ({ path, uri, kind, title })) },
        ];
  const yaml = stringify(block, (_, value) => onOneLine(value), { lineWidth: 0, doubleQuotedAsJSON: true });
  return handwritten + withLineEnd(`\n# generated — ${comment} (do not edit)\n${yaml}`, lineEndOf(source));
}
