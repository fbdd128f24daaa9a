import type { IncomingMessage } from 'node:http';
import type { WebSocket } from 'ws';
import type { DocumentKind, Role } from '@/lib/documents/types';
import type { ComposeFence } from '@/lib/live/layout';
import type { Managed } from '@/lib/manifest/managed';

export type { Managed };

export interface LiveBlock {
  id: string;
  fence: ComposeFence;
  /** The manifest without its managed block. */
  source: string;
  managed: Managed | null;
}

export interface StoredText {
  kind: DocumentKind;
  text: string;
  /** Whatever co-editing stored with this text. */
  state: Uint8Array | null;
}

export interface Revision {
  /** Everybody who typed since the last save, the latest last; or the one author of a write from outside. */
  authorIds: string[];
  /** A person's typing joins their latest revision while that is fresh; any other write is its own. */
  typed: boolean;
}

/** How co-editing reaches storage. */
export interface TextStore {
  load(documentId: string): Promise<StoredText | null>;
  /** Stores text and state in one transaction. A null `revision` adds nothing to the history. */
  save(
    documentId: string,
    content: { text: string; state: Uint8Array },
    revision: Revision | null,
  ): Promise<void>;
}

/** The person behind a connection. */
export interface Visitor {
  userId: string | null;
  name: string;
  /** Asks the access policy anew each time; cheap enough for every message. */
  roleIn(documentId: string): Promise<Role | null>;
}

/** The one way to change a stored text, whether or not somebody has it open. */
export interface Collab {
  connect(socket: WebSocket, request: IncomingMessage, visitor: Visitor): void;
  /** Resolves once all edits that have reached the server are stored. */
  flush(documentId: string): Promise<void>;
  /**
   * Replaces the stored text with what `change` makes of it, stores the result, and merges it with unsaved
   * typing. Nothing else is stored in between, so `change` may throw to refuse a stale write.
   */
  write(documentId: string, authorId: string, change: (stored: string) => string): Promise<void>;
  /** The compose blocks in page order, with every edit that has reached the server. */
  blocks(documentId: string): Promise<LiveBlock[]>;
  /** The fields of a page's front matter, with every edit that has reached the server. */
  frontMatter(documentId: string): Promise<Record<string, unknown>>;
  /** Takes effect at once and is stored soon, or by `flush`. Ids that no longer exist are passed over. */
  setManaged(documentId: string, changes: Map<string, Managed | null>): Promise<void>;
  /** Calls back when the text, order or managed part of a document's blocks may have changed. */
  onBlocksChanged(listener: (documentId: string) => void): void;
  /** Applies changed roles, and the loss of a document, to the open connections. */
  recheckAccess(): Promise<void>;
  /** Stores a document, disconnects its tabs and unloads it, before its text is replaced or removed for good. */
  forget(documentId: string): Promise<void>;
  /** Stores everything and disconnects everybody. */
  close(): Promise<void>;
}
