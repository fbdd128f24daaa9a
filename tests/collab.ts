import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { HocuspocusProvider, HocuspocusProviderWebsocket } from '@hocuspocus/provider';
import pino from 'pino';
import { onTestFinished, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import * as Y from 'yjs';
import type { DocumentKind, Role } from '@/lib/documents/types';
import { blockText, treeOf } from '@/lib/live/layout';
import { encodeMessage, handshake, readServerMessage, type ServerMessage } from '@/lib/live/protocol';
import { composeId, elementsOf } from '@/lib/live/tree';
import { createCollab } from '@/server/collab';
import type { Revision, StoredText, TextStore } from '@/server/collab/types';

export const ID = 'document';

export const until = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000, interval: 2 });

export function bash(script: string): string {
  return `\`\`\`vance-compose-bash\nworkspace:\n  name: main\ntasks:\n  - type: exec\n    command: |\n      ${script}\n\`\`\``;
}

/** The co-editing server alone, on loopback, over one document in a store that can be made to fail. */
export async function startCollab(text: string, kind: DocumentKind = 'page') {
  const row: StoredText = { kind, text, state: null };
  const revisions: (Revision & { text: string })[] = [];
  const roles = new Map<string, Role | null>();
  const store: TextStore = {
    load: async (id) => (id === ID ? { ...row } : null),
    async save(_id, content, revision) {
      await new Promise((resolve) => setImmediate(resolve));
      Object.assign(row, content);
      if (revision) revisions.push({ ...revision, text: content.text });
    },
  };
  const start = () => createCollab({ store, log: pino({ level: 'silent' }) });
  const listener = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(listener, 'listening');
  const tabs: ReturnType<typeof connect>[] = [];
  const server = {
    row,
    revisions,
    roles,
    store,
    collab: start(),
    async restart(between?: () => void) {
      await server.collab.close();
      between?.();
      server.collab = start();
    },
    /** A tab that has not synced yet. Everybody is an editor unless `roles` says otherwise. */
    connect(name: string, token?: string) {
      tabs.push(connect(`ws://127.0.0.1:${(listener.address() as AddressInfo).port}/${name}`, token));
      return tabs.at(-1)!;
    },
    async open(name: string) {
      const tab = server.connect(name);
      await tab.stored();
      return tab;
    },
    async stop() {
      for (const tab of tabs.splice(0)) tab.close();
      await server.collab.close();
      listener.close();
    },
  };
  listener.on('connection', (socket, request) => {
    const name = request.url!.slice(1);
    const roleIn = async () => (roles.has(name) ? roles.get(name)! : 'editor');
    server.collab.connect(socket, request, { userId: name, name, roleIn });
  });
  onTestFinished(server.stop);
  return server;
}

/** Like a browser's, it does not throw when it is closed while still connecting. */
class BrowserSocket extends WebSocket {
  constructor(url: string) {
    super(url);
    this.on('error', () => {});
  }
}

function connect(url: string, token?: string) {
  const doc = new Y.Doc();
  const messages: ServerMessage[] = [];
  const refusals: string[] = [];
  let count = 0;
  const socket = new HocuspocusProviderWebsocket({
    url,
    WebSocketPolyfill: BrowserSocket,
    delay: 5,
    minDelay: 5,
    maxDelay: 20,
  });
  const report = () => provider.sendStateless(encodeMessage({ type: 'edited', count, now: true }));
  const provider: HocuspocusProvider = new HocuspocusProvider({
    websocketProvider: socket,
    name: ID,
    document: doc,
    token: () => token ?? handshake(doc),
    onSynced: report,
    onStateless: ({ payload }) => messages.push(readServerMessage(payload)),
    onAuthenticationFailed: ({ reason }) => refusals.push(reason),
  });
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
      doc.transact(() => {
        const copy = elementsOf(tree)[from]!.clone();
        tree.delete(from);
        tree.insert(to, [copy]);
      });
    },
    close() {
      provider.destroy();
      socket.destroy();
    },
  };
  return tab;
}
