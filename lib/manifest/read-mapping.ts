import { parse } from 'yaml';

/**
 * The keys and values of a YAML mapping; undefined for invalid YAML and for any other value.
 * With the `failsafe` schema every scalar is read as text.
 */
export function readMapping(
  yaml: string,
  schema: 'core' | 'failsafe' = 'core',
): Record<string, unknown> | undefined {
  try {
    // An alias can make a value contain itself, which JSON refuses.
    const value: unknown = JSON.parse(JSON.stringify(parse(yaml, { schema, logLevel: 'error' }) ?? {}));
    return typeof value === 'object' && !Array.isArray(value)
      ? (value as Record<string, unknown>)
      : undefined;
  } catch {
    return undefined;
  }
}
