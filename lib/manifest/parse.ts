import { LRUCache } from 'lru-cache';
import { limits } from '@/lib/limits';
import { describeIssue } from './describe-issue';
import { type Fault, Problem } from './problem';
import { readValues } from './read-values';
import { readYaml } from './read-yaml';
import { findFault } from './rules';
import { type Manifest, manifestSchema } from './schema';

export interface ManifestError {
  message: string;
  /** Both count from 1. */
  line: number;
  column: number;
}

export type ParsedManifest = { ok: true; manifest: Manifest } | { ok: false; error: ManifestError };

function read(text: string): Manifest {
  if (text.length > limits.manifestCharacters) {
    const advice = 'Keep long code and data in documents, and import them.';
    throw new Problem(`A manifest may have at most ${limits.manifestCharacters} characters. ${advice}`, 0);
  }
  const { value, offsetOf } = readValues(readYaml(text), manifestSchema);
  const problem = ({ message, path }: Fault): Problem => new Problem(message, offsetOf(path));
  const parsed = manifestSchema.safeParse(value ?? {}, { reportInput: true, jitless: true });
  if (!parsed.success) {
    const problems = parsed.error.issues.map((issue) => problem(describeIssue(issue)));
    throw problems.reduce((first, next) => (next.offset < first.offset ? next : first));
  }
  const fault = findFault(parsed.data);
  if (fault) throw problem(fault);
  return parsed.data;
}

/** What a web page or a chat leaves in pasted YAML, and the parser's own words do not point to. */
function pasteAdvice(text: string, lineStart: number): string | undefined {
  const rest = text.slice(lineStart);
  if (rest.startsWith('```')) return 'A manifest is plain YAML. Remove the ``` lines around it.';
  if (!/^[ -]*(\w+:)?\u00A0/.test(rest)) return undefined;
  return 'This line has a no-break space where YAML needs an ordinary one. Type its spaces again.';
}

function parse(source: string): ParsedManifest {
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  try {
    return { ok: true, manifest: read(text) };
  } catch (error) {
    // The YAML parser runs out of stack on thousands of levels, before they can be counted.
    const problem = error instanceof RangeError ? new Problem('The YAML is nested too deeply.', 0) : error;
    if (!(problem instanceof Problem)) throw error;
    const lines = text.slice(0, problem.offset).split('\n');
    const column = (lines.at(-1)?.length ?? 0) + 1;
    return {
      ok: false,
      error: {
        message: pasteAdvice(text, problem.offset + 1 - column) ?? problem.message,
        line: lines.length,
        column,
      },
    };
  }
}

/** One run asks about its manifest several times, and is usually followed by another of the same. */
const recent = new LRUCache<string, ParsedManifest>({
  maxSize: 2 * limits.manifestCharacters,
  sizeCalculation: (_, source) => source.length + 1000,
  memoMethod: parse,
});

/** Reads a manifest, or says what is wrong with it first. Callers share the result, and must not change it. */
export function parseManifest(source: string): ParsedManifest {
  return recent.memo(source);
}

/** For places that show only text. */
export function describeManifestError({ message, line, column }: ManifestError): string {
  return `Manifest line ${line}, column ${column}: ${message}`;
}
