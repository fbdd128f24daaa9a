import type { z } from 'zod';
import { nearMiss } from './near-miss';
import type { Fault, Path } from './problem';

const expectations: Record<string, string> = {
  string: 'text. Put quotes around a value that starts with "[" or "{", or contains ": "',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list, with "- " before each entry',
  object: 'a mapping of "key: value" lines',
  record: 'a mapping of "key: value" lines',
};

function nameOf(path: Path): string {
  const last = path.at(-1);
  if (last === undefined) return 'A manifest';
  return typeof last === 'number' ? `Entry ${last + 1} of ${nameOf(path.slice(0, -1))}` : `"${String(last)}"`;
}

function oneOf(name: string, given: unknown, allowed: readonly unknown[]): string {
  const words = allowed.map(String);
  const meant = typeof given === 'string' && nearMiss(given, words);
  const start = given === undefined ? `${name} is missing.` : `${name} cannot be ${JSON.stringify(given)}.`;
  return `${start} ${meant ? `Did you mean "${meant}"?` : `Use one of: ${words.join(', ')}.`}`;
}

/** Says what the schema objected to, in the words of a person who writes YAML. */
export function describeIssue(issue: z.core.$ZodIssue, parent: Path = []): Fault {
  const path = [...parent, ...issue.path];
  const name = nameOf(path);
  const fault = (message: string): Fault => ({ path, message });
  switch (issue.code) {
    case 'invalid_type':
      if (issue.input !== undefined) return fault(`${name} must be ${expectations[issue.expected]}.`);
      return fault(`${name} is ${typeof path.at(-1) === 'number' ? 'empty' : 'missing'}.`);
    case 'invalid_value':
      return fault(oneOf(name, issue.input, issue.values));
    case 'too_small':
      return fault(
        issue.origin === 'string' ? `${name} is empty.` : `${name} must be at least ${issue.minimum}.`,
      );
    case 'too_big':
      return fault(`${name} must be at most ${issue.maximum}.`);
    case 'invalid_key':
      return fault(issue.issues[0]?.message ?? issue.message);
    case 'invalid_union': {
      if ('options' in issue && issue.options) {
        return fault(oneOf('The task\'s "type"', Reflect.get(Object(issue.input), 'type'), issue.options));
      }
      // The choice is between text and a mapping: report on the one that was typed.
      const inner = issue.errors[typeof issue.input === 'object' ? 1 : 0]?.[0];
      return inner ? describeIssue(inner, path) : fault(issue.message);
    }
    default:
      return fault(issue.message);
  }
}
