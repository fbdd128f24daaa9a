import { HocuspocusProvider, HocuspocusProviderWebsocket } from '@hocuspocus/provider';
import { WebSocket } from 'ws';
import * as Y from 'yjs';
import { blockText, treeOf } from '@/lib/live/layout';
import { noteMove } from '@/lib/live/moves';
import { sendOnlyOwnPresence } from '@/lib/live/own-presence';
import { encodeMessage, handshake, readServerMessage, type ServerMessage } from '@/lib/live/protocol';
import { composeId, elementsOf } from '@/lib/live/tree';
import { until } from './until';

/** Like a browser's, it does not throw when it is closed while still connecting. */
class BrowserSocket extends WebSocket {
  constructor(url: string, headers: Record<string, string>) {
    super(url, { headers });
    this.on('error', () => {});
  }
}

/** What an open editor is to the server. `token` replaces the handshake. */
export function connectTab(url: string, documentId: string, { token = '', headers = {} } = {}) {
  const doc = new Y.Doc();
  const messages: ServerMessage[] = [];
  const refusals: string[] = [];
  let count = 0;
  const socket = new HocuspocusProviderWebsocket({
    url,
    WebSocketPolyfill: class extends BrowserSocket {
      constructor(address: string) {
        super(address, headers);
      }
    },
    delay: 5,
    minDelay: 5,
    maxDelay: 20,
  });
  const report = () => provider.sendStateless(encodeMessage({ type: 'edited', count, now: true }));
  const provider: HocuspocusProvider = new HocuspocusProvider({
    websocketProvider: socket,
    name: documentId,
    document: doc,
    token: () => token || handshake(doc),
    onSynced: report,
    onStateless: ({ payload }) => messages.push(readServerMessage(payload)),
    onAuthenticationFailed: ({ reason }) => refusals.push(reason),
  });
  sendOnlyOwnPresence(provider);
  provider.attach();
  const heard = async (type: 'stored' | 'received' | 'save-failed', now: boolean) => {
    const [from, mine] = [messages.length, ++count];
    provider.sendStateless(encodeMessage({ type: 'edited', count, now }));
    await until(() => {
      const found = messages
        .slice(from)
        .some((each) => each.type === type && (!('count' in each) || each.count === mine));
      if (!found) throw new Error(`No "${type}" yet`);
    });
  };
  const tab = {
    doc,
    provider,
    messages,
    refusals,
    stored: () => heard('stored', true),
    received: () => heard('received', false),
    failed: () => heard('save-failed', true),
    async offline() {
      socket.disconnect();
      await until(() => {
        if (socket.status !== 'disconnected') throw new Error('Still connected');
      });
    },
    async online() {
      if (!socket.shouldConnect) void socket.connect();
      await until(() => {
        if (!provider.isSynced) throw new Error('Not synced yet');
      });
    },
    /** The text of the top-level paragraph or heading at `index`. */
    prose: (index: number) => elementsOf(treeOf(doc))[index]!.get(0) as Y.XmlText,
    ids: () => elementsOf(treeOf(doc)).flatMap((element) => composeId(element) ?? []),
    script: (index: number) => blockText(doc, tab.ids()[index]!)!.script,
    add(text: string, index = treeOf(doc).length) {
      const paragraph = new Y.XmlElement('paragraph');
      paragraph.insert(0, [new Y.XmlText(text)]);
      treeOf(doc).insert(index, [paragraph]);
    },
    move(from: number, to: number) {
      const tree = treeOf(doc);
      const old = elementsOf(tree)[from]!;
      const copy = old.clone();
      doc.transact(() => {
        tree.delete(from);
        tree.insert(to, [copy]);
      });
      noteMove(doc, old, copy);
    },
    close() {
      provider.destroy();
      socket.destroy();
    },
  };
  return tab;
}

export type Tab = ReturnType<typeof connectTab>;
