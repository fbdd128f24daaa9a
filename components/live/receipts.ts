import type { ServerMessage } from '@/lib/live/protocol';

/** How far this tab's edits have come, by count. */
export interface Receipts {
  link: 'connecting' | 'up' | 'down';
  made: number;
  received: number;
  stored: number;
  /** Why the server could not store them. */
  failure: string | null;
}

export type SaveState = 'connecting' | 'saved' | 'unsaved' | 'offline' | 'failed';

export type LinkEvent = ServerMessage | { type: 'edited' | 'up' | 'down' };

export const noReceipts: Receipts = { link: 'connecting', made: 0, received: 0, stored: 0, failure: null };

export function afterEvent(receipts: Receipts, event: LinkEvent): Receipts {
  switch (event.type) {
    case 'edited':
      return { ...receipts, made: receipts.made + 1 };
    case 'up':
      return { ...receipts, link: 'up' };
    case 'down':
      // A server that went away may have taken with it what it had not stored.
      return { ...receipts, link: 'down', received: receipts.stored };
    case 'received':
      return { ...receipts, link: 'up', received: Math.max(receipts.received, event.count) };
    case 'stored': {
      const stored = Math.max(receipts.stored, event.count);
      return { ...receipts, stored, received: Math.max(receipts.received, stored), failure: null };
    }
    case 'save-failed':
      return { ...receipts, failure: event.message };
    default:
      return receipts;
  }
}

export function saveStateOf({ link, made, stored, failure }: Receipts): SaveState {
  if (link !== 'up') return link === 'down' ? 'offline' : 'connecting';
  if (failure !== null) return 'failed';
  return made > stored ? 'unsaved' : 'saved';
}

/** Whether closing the tab now could lose an edit. */
export function isAtRisk({ made, received, stored, failure }: Receipts): boolean {
  return made > (failure === null ? received : stored);
}
