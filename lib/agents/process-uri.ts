export interface PinnedMessage {
  processId: string;
  messageId: string;
}

export function formatProcessUri({ processId, messageId }: PinnedMessage): string {
  return `vance-process:${processId}/${messageId}`;
}

export function parseProcessUri(uri: string): PinnedMessage | null {
  const [, processId, messageId] = /^vance-process:([\w-]{1,100})\/([\w-]{1,100})$/.exec(uri) ?? [];
  return processId && messageId ? { processId, messageId } : null;
}
