import { same } from './json';

/** `what` is the subject of the sentence, such as `Phase "build"`. */
export function moveProblems<Status extends string>(
  what: string,
  moves: Record<Status, Status[]>,
  before: { status: Status },
  after: { status: Status },
): string[] {
  const next = moves[before.status];
  if (next.length === 0) return same(before, after) ? [] : [`${what} is ${before.status}, which is final.`];
  if (after.status === before.status || next.includes(after.status)) return [];
  return [`${what} cannot go from ${before.status} to ${after.status}, only to ${next.join(' or ')}.`];
}

export function fixedProblems<T>(what: string, keys: (keyof T & string)[], before: T, after: T): string[] {
  return keys
    .filter((key) => !same(before[key], after[key]))
    .map((key) => `${what}: "${key}" cannot be changed.`);
}
