/** Shorter than the idle timeout of common reverse proxies. */
const HOLD_MS = 25_000;

export interface WaitingRoom {
  /**
   * Gives what `look` finds once its cursor differs from `seen`, looking again at each `wake` of the key. It gives
   * the same cursor when the caller leaves, or has been held long enough.
   */
  hold<News extends { cursor: string }>(
    key: string,
    seen: string | null,
    signal: AbortSignal | undefined,
    look: () => Promise<News>,
  ): Promise<News>;
  wake(key: string): void;
  wakeAll(): void;
}

/** Holds polls open until there is news. */
export function createWaitingRoom(): WaitingRoom {
  const waiting = new Map<string, Set<() => void>>();
  const wake = (key: string) => {
    for (const rouse of waiting.get(key) ?? []) rouse();
  };

  return {
    wake,
    wakeAll: () => [...waiting.keys()].forEach(wake),

    async hold(key, seen, signal, look) {
      let over = signal?.aborted;
      let resolveWoken = () => {};
      const rouse = () => resolveWoken();
      const giveUp = () => {
        over = true;
        rouse();
      };
      const room = waiting.get(key) ?? new Set();
      const timer = setTimeout(giveUp, HOLD_MS).unref();
      signal?.addEventListener('abort', giveUp);
      waiting.set(key, room.add(rouse));
      try {
        for (;;) {
          // Waiting begins before looking, so that nothing slips in between.
          const woken = new Promise<void>((resolve) => {
            resolveWoken = resolve;
          });
          const news = await look();
          if (news.cursor === seen && !over) await woken;
          if (news.cursor !== seen || over) return news;
        }
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener('abort', giveUp);
        room.delete(rouse);
        if (room.size === 0) waiting.delete(key);
      }
    },
  };
}
