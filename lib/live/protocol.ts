import type * as Y from 'yjs';
import type { Role } from '@/lib/documents/types';

/** The WebSocket's path. A document's name on it is the document's id. */
export const COLLAB_PATH = '/collab';

/** An editor deletes the nodes that it does not know, so only tabs with the server's schema may sync. */
export const SCHEMA_VERSION = 1;

/** Holds `epoch`, which names the history that a copy belongs to. Copies from two histories must never merge. */
export function identityOf(doc: Y.Doc): Y.Map<string> {
  return doc.getMap('identity');
}

/** The provider's token, to be made anew for each connection. A copy that has never synced has no epoch. */
export function handshake(doc: Y.Doc): string {
  return `${SCHEMA_VERSION}:${identityOf(doc).get('epoch') ?? ''}`;
}

/**
 * Why a tab is turned away before it syncs: the `reason` of the provider's `authenticationFailed`.
 * - `schema`: the tab runs another version of the editor, and must be reloaded.
 * - `epoch`: the document was rebuilt from its text. The tab offers its own text as a copy and starts afresh.
 * - `gone`: the document does not exist, or this person may not read it.
 * - `unavailable`: the server could not load it just now; connecting again may work.
 */
export type TurnedAway = 'schema' | 'epoch' | 'gone' | 'unavailable';

/**
 * A tab counts its own edits, and sends the count after them and after each sync. Messages keep their order,
 * so the server knows which edits the count stands for. `now` asks it to store without the usual pause.
 */
export interface TabMessage {
  type: 'edited';
  count: number;
  now?: boolean;
}

export type ServerMessage =
  /** The tab's edits up to this count have reached the server: a run that starts now includes them. */
  | { type: 'received'; count: number }
  /** The tab's edits up to this count are in the database. */
  | { type: 'stored'; count: number }
  /** The server keeps the edits and tries again; `stored` follows when it succeeds. */
  | { type: 'save-failed'; message: string }
  /** Sent on connecting and on each change. Below editor, edits are dropped and never confirmed. */
  | { type: 'role'; role: Role }
  /** The document was deleted or is no longer shared with this person. The server then disconnects. */
  | { type: 'gone' };

export function encodeMessage(message: TabMessage | ServerMessage): string {
  return JSON.stringify(message);
}

export function readServerMessage(payload: string): ServerMessage {
  return JSON.parse(payload) as ServerMessage;
}
