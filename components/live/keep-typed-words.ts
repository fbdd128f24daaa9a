import type { HocuspocusProvider } from '@hocuspocus/provider';
import { keepWords } from '@/lib/live/keep-words';
import { isEdit, updateIn } from '@/lib/live/sync-message';
import { LOCAL_EDIT } from './undo';

/** Puts back what this tab typed into a block that somebody else has meanwhile replaced. */
export function keepTypedWords(provider: HocuspocusProvider): void {
  const receive = provider.onMessage.bind(provider);
  let message: Uint8Array;
  provider.onMessage = (event) => {
    message = new Uint8Array(event.data as ArrayBuffer);
    // Until the sync, which brings this edit too, earlier ones are missing: what they deleted would pass for unseen.
    if (provider.isSynced || !isEdit(message)) receive(event);
  };
  provider.document.on('afterTransaction', (transaction) => {
    if (transaction.origin === provider) keepWords(transaction, 'tab', () => updateIn(message), LOCAL_EDIT);
  });
}
