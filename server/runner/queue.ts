import { Refusal } from '@/lib/errors';

export interface Queues {
  /** Runs `work` after all earlier work with this key. Rejects, without running it, if aborted while waiting. */
  inTurn<T>(key: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T>;
  isBusy(key: string): boolean;
}

export function createQueues(): Queues {
  /** A key is present while its work runs, and holds the starters of the work that waits. */
  const waiting = new Map<string, Set<() => void>>();

  function turnIn(line: Set<() => void>, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        line.delete(start);
        reject(signal?.reason);
      };
      const start = (): void => {
        line.delete(start);
        signal?.removeEventListener('abort', leave);
        resolve();
      };
      line.add(start);
      signal?.addEventListener('abort', leave, { once: true });
    });
  }

  return {
    async inTurn(key, work, signal) {
      signal?.throwIfAborted();
      const line = waiting.get(key);
      if (line) await turnIn(line, signal);
      else waiting.set(key, new Set());
      try {
        return await work();
      } finally {
        const [next] = waiting.get(key) ?? [];
        if (next) next();
        else waiting.delete(key);
      }
    },
    isBusy: (key) => waiting.has(key),
  };
}

/** Some file systems take `Work` and `work` for one folder. */
export function queueKey(scope: string, workspace: string): string {
  return `${scope}/${workspace.normalize().toLowerCase()}`;
}

export function workspaceInUse(name: string): Refusal {
  return new Refusal('conflict', `A run is using the workspace "${name}". Stop it, or wait for it.`);
}
