import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import pino from 'pino';
import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import type { DocumentKind, Role } from '@/lib/documents/types';
import { createCollab } from '@/server/collab';
import type { Revision, StoredText, TextStore } from '@/server/collab/types';
import { connectTab, type Tab } from './tab';

export const ID = 'document';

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
  const tabs: Tab[] = [];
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
      tabs.push(
        connectTab(`ws://127.0.0.1:${(listener.address() as AddressInfo).port}/${name}`, ID, { token }),
      );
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
