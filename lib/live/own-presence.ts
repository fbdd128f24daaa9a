import type { HocuspocusProvider } from '@hocuspocus/provider';

/** The provider would send everybody's cursor back to the server, at a cost that grows with people squared. */
export function sendOnlyOwnPresence(provider: HocuspocusProvider): void {
  const { awareness, document: doc } = provider;
  awareness?.off('update', provider.boundAwarenessUpdateHandler);
  awareness?.on('update', (changes: Record<string, number[]>) => {
    if (!Object.values(changes).flat().includes(doc.clientID)) return;
    provider.awarenessUpdateHandler({ added: [], updated: [doc.clientID], removed: [] }, null);
  });
}
