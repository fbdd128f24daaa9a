/** Shorter than the idle timeout of common reverse proxies. */
const HOLD_MS = 25_000;

export interface WaitingRoom {
  /** True at the next `wake` of the key; false when the caller leaves, or has been held long enough. */
  wait(key: string, signal?: AbortSignal): Promise<boolean>;
  wake(key: string): void;
  wakeAll(): void;
}

/** Holds polls open until there is news. */
export function createWaitingRoom(): WaitingRoom {
  const waiting = new Map<string, Set<(woken: boolean) => void>>();
  const wake = (key: string) => {
    for (const leave of waiting.get(key) ?? []) leave(true);
  };
  return {
    wait: (key, signal) =>
      new Promise((resolve) => {
        const room = waiting.get(key) ?? new Set();
        const leave = (woken: boolean) => {
          clearTimeout(timer);
          signal?.removeEventListener('abort', giveUp);
          room.delete(leave);
          if (room.size === 0) waiting.delete(key);
          resolve(woken);
        };
        const giveUp = () => leave(false);
        const timer = setTimeout(giveUp, signal?.aborted ? 0 : HOLD_MS).unref();
        signal?.addEventListener('abort', giveUp);
        waiting.set(key, room.add(leave));
      }),
    wake,
    wakeAll: () => [...waiting.keys()].forEach(wake),
  };
}
