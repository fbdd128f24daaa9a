import { LRUCache } from 'lru-cache';
import type { Events } from '@/server/events';

/**
 * Remembers an answer about access until access changes. The time limit covers what another process changed,
 * and sign-ins that run out.
 */
export function memoUntilAccessChanges<T>(
  events: Events,
  ...alsoUntil: ('tree' | 'content')[]
): (key: string, load: () => Promise<T>) => Promise<T> {
  const answers = new LRUCache<string, Promise<T>>({ max: 10_000, ttl: 30_000 });
  for (const event of ['access', ...alsoUntil] as const) events.prependListener(event, () => answers.clear());
  return (key, load) => {
    let answer = answers.get(key);
    if (!answer) {
      answer = load();
      answers.set(key, answer);
      answer.catch(() => answers.delete(key));
    }
    return answer;
  };
}
