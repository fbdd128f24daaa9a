import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { messageOf, Refusal } from '@/lib/errors';

export interface Rules {
  /** Patterns for the whole text of a command. */
  allow: string[];
  /** Patterns for the names of variables that such a command may be given. */
  allowEnv: string[];
}

// A key with nothing after it reads as empty text.
const patterns = z.preprocess((list) => list || [], z.array(z.string()));
const rulesShape = z.strictObject({ allow: patterns.default([]), allowEnv: patterns.default([]) });

export function readRules(file: string): Rules {
  try {
    return rulesShape.parse(parse(readFileSync(file, 'utf8'), { schema: 'failsafe' }) || {});
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Refusal('bad_input', `Cannot read the rules in ${file}: ${reason}`);
  }
}

/** Text with which bash starts no further command, file or comment: `$NAME` is its only expansion. */
const WILDCARD = String.raw`(?:[^;&|<>()#\x60$\\\x00-\x08\x0a-\x1f]|\$(?=[A-Za-z_]))*`;

function matches(pattern: string, text: string): boolean {
  const literals = pattern
    .trim()
    .split('*')
    .map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${literals.join(WILDCARD)}$`).test(text);
}

/** A page's parameters, which mean nothing to a program that does not ask for them. */
const PARAMETERS = 'PARAM_*';

/** Variables count, since one such as BASH_ENV or PATH can make a harmless command run anything. */
export function allows({ allow, allowEnv }: Rules, command: string, variables: string[]): boolean {
  if (allow.includes('*')) return true;
  const text = command.replace(/^[ \t\n]+/, '').replace(/\n+$/, '');
  return (
    allow.some((pattern) => matches(pattern, text)) &&
    variables.every((name) => [PARAMETERS, ...allowEnv].some((pattern) => matches(pattern, name)))
  );
}
