import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { isDeeperThan } from './json';
import { cleanPath } from './paths';

export const text = z.string().regex(/\S/, 'must not be blank');
export const sha256 = z.string().regex(/^[0-9a-f]{64}$/, 'must be a SHA-256 in lower-case hex');
export const commitId = z.string().regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/, 'must be a full git commit id');
export const id = z.string().regex(/^[^\s_].{0,199}$/, 'must be a name that starts with no space or "_"');
export const runId = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,99}$/, 'must be up to 100 letters, digits, ".", "_" or "-"');

export const relativePath = z
  .string()
  .overwrite((path) => cleanPath(path) ?? path)
  .refine((path) => cleanPath(path) !== null, 'must be a relative path, written with "/" and without ".."');

export const scopeSchema = z.strictObject({
  paths: z.array(relativePath).min(1),
  focus: z.json().optional(),
  excluded: z.array(relativePath).default([]),
});
export type Scope = z.infer<typeof scopeSchema>;

export function refuseDeep(value: unknown, what: string): void {
  if (!isDeeperThan(value, limits.ledgerDepth)) return;
  throw new Refusal('too_large', `${what} is nested more than ${limits.ledgerDepth} levels deep.`);
}

/** `what` starts a sentence, such as "The payload". */
export function parse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  what: string,
): z.infer<Schema> {
  refuseDeep(value, what);
  const parsed = schema.safeParse(value, {
    error: (issue) => (issue.input === undefined ? 'is missing' : undefined),
  });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, 10);
  const lines = issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
  throw new Refusal('bad_input', `${what} is not valid.\n${lines.join('\n')}`);
}
