import { refusalCode } from './client';

const RETRY_MS = 1000;

/**
 * Repeats a held poll until the returned function is called. `ask` gives the cursor for the next round. A lost
 * connection is tried again; a refusal ends the loop.
 */
export function poll(
  ask: (cursor: string | null, signal: AbortSignal) => Promise<string>,
  onRefused?: (error: unknown) => void,
): () => void {
  const stopped = new AbortController();
  void (async () => {
    let cursor: string | null = null;
    while (!stopped.signal.aborted) {
      try {
        cursor = await ask(cursor, stopped.signal);
      } catch (error) {
        if (stopped.signal.aborted) return;
        if (refusalCode(error)) return onRefused?.(error);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  })();
  return () => stopped.abort();
}
