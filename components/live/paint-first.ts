/**
 * What a person types is painted before anything else is done about it. Sending it, and drawing what others send,
 * waits for that one frame, in order.
 */
import type { HocuspocusProvider } from '@hocuspocus/provider';
import type { Store } from './store';

/** A window that is covered paints nothing. */
const LONGEST_WAIT_MS = 50;

let waiting: (() => void)[] | null = null;

/** Does at once whatever waits. What that gives rise to goes last, or a later edit would be sent before an earlier one. */
export function stopWaiting(): void {
  for (let work = waiting?.shift(); work; work = waiting?.shift()) {
    try {
      work();
    } catch (error) {
      reportError(error);
    }
  }
  waiting = null;
}

export function waitForPaint(): void {
  if (waiting || document.hidden) return;
  waiting = [];
  const mine = waiting;
  const stop = () => waiting === mine && stopWaiting();
  requestAnimationFrame(() => setTimeout(stop));
  setTimeout(stop, LONGEST_WAIT_MS);
  addEventListener('beforeunload', stopWaiting);
}

/** Calls `work` at once, unless an edit has yet to be painted. */
export function afterPaint(work: () => void): void {
  if (waiting) waiting.push(work);
  else work();
}

/** The same store, for views that need not change in the frame of the edit. */
export function toldAfterPaint<T>(store: Store<T>): Store<T> {
  return { ...store, subscribe: (listener) => store.subscribe(() => afterPaint(listener)) };
}

/** Makes the provider's messages, in and out, wait while an edit of this tab's is being painted. */
export function paintFirst(provider: HocuspocusProvider): void {
  const { document: doc, awareness, configuration } = provider;
  doc.on('afterTransaction', ({ local, changed }) => local && changed.size > 0 && waitForPaint());

  // A message belongs to one socket. The next one starts with a sync, which makes up for what was dropped.
  function onSameSocket<Args extends unknown[]>(pass: (...args: Args) => void) {
    return (...args: Args): void => {
      const { webSocket } = configuration.websocketProvider;
      afterPaint(() => webSocket === configuration.websocketProvider.webSocket && pass(...args));
    };
  }
  provider.send = onSameSocket(provider.send.bind(provider));
  provider.onMessage = onSameSocket(provider.onMessage.bind(provider));
  if (!awareness) return;
  const emit = awareness.emit.bind(awareness);
  awareness.emit = (...args) => afterPaint(() => emit(...args));
}
