import { once } from 'node:events';
import { Semaphore } from 'async-mutex';

/** Resolves with the function that ends the turn: when it begins, or at once when the run is stopped. */
export type TakeTurn = (personId: string, signal: AbortSignal) => Promise<() => void>;

/** Lets each person have only so many runs under way, so that hundreds of theirs leave room for everybody else's. */
export function createTurns(atOnce: number): TakeTurn {
  const byPerson = new Map<string, Semaphore>();
  return async (personId, signal) => {
    const turns = byPerson.get(personId) ?? new Semaphore(atOnce);
    byPerson.set(personId, turns);
    const mustWait = turns.isLocked();
    const turn = turns.acquire();
    if (mustWait && !signal.aborted) await Promise.race([turn, once(signal, 'abort')]);
    return () => void turn.then(([, release]) => release());
  };
}
