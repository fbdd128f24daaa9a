import type { RunOutput } from './types';

/** A run's own copy of a file, from the last of its outputs that names it. */
export function keptCopy(made: RunOutput[], uri: string): RunOutput['blob'] {
  return made.findLast((output) => output.uri === uri)?.blob;
}
