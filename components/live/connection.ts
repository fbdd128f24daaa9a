import { HocuspocusProvider, HocuspocusProviderWebsocket } from '@hocuspocus/provider';
import type { Awareness } from 'y-protocols/awareness';
import { sendOnlyOwnPresence } from '@/lib/live/own-presence';
import {
  COLLAB_PATH,
  encodeMessage,
  handshake,
  readServerMessage,
  type TabMessage,
  type TurnedAway,
} from '@/lib/live/protocol';
import { keepTypedWords } from './keep-typed-words';
import { paintFirst, stopWaiting } from './paint-first';
import type { LinkEvent } from './receipts';

interface Listeners {
  onEvent(event: LinkEvent): void;
  onTurnedAway(reason: Exclude<TurnedAway, 'unavailable'>): void;
}

export interface Connection {
  /** Dropped while the connection is down: a count means something only after the edits that it stands for. */
  send(message: TabMessage): void;
  close(): void;
}

/** Keeps the document of `awareness` in step with the server, and reconnects until it is closed. */
export function connect(
  documentId: string,
  awareness: Awareness,
  { onEvent, onTurnedAway }: Listeners,
): Connection {
  const { doc } = awareness;
  const socket = new HocuspocusProviderWebsocket({
    url: location.origin.replace(/^http/, 'ws') + COLLAB_PATH,
    delay: 400,
    minDelay: 400,
    maxDelay: 3000,
  });
  // The server can drop a document and leave the socket open, and only a closed socket is opened anew.
  function reconnect(): void {
    onEvent({ type: 'down' });
    socket.webSocket?.close();
  }
  const provider = new HocuspocusProvider({
    websocketProvider: socket,
    name: documentId,
    document: doc,
    awareness,
    token: () => handshake(doc),
    onSynced() {
      // The others ignore a presence whose clock they have seen before.
      awareness.setLocalState(awareness.getLocalState());
      onEvent({ type: 'up' });
    },
    onClose: reconnect,
    onStateless: ({ payload }) => onEvent(readServerMessage(payload)),
    onAuthenticationFailed({ reason }) {
      if (reason === 'schema' || reason === 'epoch' || reason === 'gone') onTurnedAway(reason);
      else reconnect();
    },
  });

  sendOnlyOwnPresence(provider);
  doc.on('update', (_, origin) => origin === provider || onEvent({ type: 'edited' }));
  keepTypedWords(provider);
  paintFirst(provider);
  provider.attach();

  return {
    send: (message) => provider.isSynced && provider.sendStateless(encodeMessage(message)),
    close() {
      stopWaiting();
      provider.destroy();
      socket.destroy();
    },
  };
}
