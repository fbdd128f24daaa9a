import { createHash } from 'node:crypto';
import * as decoding from 'lib0/decoding';
import * as encoding from 'lib0/encoding';
import * as Y from 'yjs';
import type { DocumentKind } from '@/lib/documents/types';
import { identityOf, SCHEMA_VERSION } from '@/lib/live/protocol';
import { storable } from '@/lib/storable';
import type { Content } from './content';
import { PageContent } from './page-content';
import { TextContent } from './text-content';
import type { Managed, StoredText } from './types';

/** A text with the state that stands for it. */
export interface Snapshot {
  text: string;
  state: Uint8Array;
}

interface Header {
  /** Of the text, the kind of content and the schema: state that was stored with anything else is of no use. */
  fingerprint: string;
  savedAt: number;
  managed: [string, Managed][];
  memo: unknown;
}

/** Building from text always writes as this client, so that the same text gives the very same state. */
const BUILDER = 0;

function hash(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('base64url').slice(0, 22);
}

function decode(state: Uint8Array): { header: Header; update: Uint8Array } {
  const decoder = decoding.createDecoder(state);
  return {
    header: JSON.parse(decoding.readVarString(decoder)),
    update: decoding.readTailAsUint8Array(decoder),
  };
}

function fingerprint(kind: DocumentKind, text: string): string {
  return `${SCHEMA_VERSION}:${kind === 'page'}:${hash(text)}`;
}

/** The stored text with its state, unless that state stands for something else. */
export function storedSnapshot({ kind, text, state }: StoredText): Snapshot | undefined {
  return state && decode(state).header.fingerprint === fingerprint(kind, text) ? { text, state } : undefined;
}

export function managedIn({ state }: Snapshot): Map<string, Managed> {
  return new Map(decode(state).header.managed);
}

export function ageOf({ state }: Snapshot): number {
  return Date.now() - decode(state).header.savedAt;
}

/** One copy of a document on the server: the live one, or a fork for a write from outside. */
export class Copy {
  readonly content: Content;

  constructor(
    readonly doc: Y.Doc,
    public kind: DocumentKind,
  ) {
    this.content =
      kind === 'page' ? new PageContent(doc) : new TextContent(doc, () => this.kind === 'compose');
  }

  /** Fills an empty copy. */
  restore(snapshot: Snapshot): void {
    this.merge(snapshot);
    this.complete(snapshot);
  }

  /** The rest of `restore`, after `merge`. */
  complete(snapshot: Snapshot): void {
    for (const [id, managed] of managedIn(snapshot)) this.content.managed.set(id, managed);
    this.spellAs(snapshot);
  }

  /** Takes up the text of a snapshot that holds exactly this copy's edits. */
  spellAs({ text, state }: Snapshot): void {
    this.content.restore(text, decode(state).header.memo);
  }

  /** Fills an empty copy from text alone, which starts an epoch that is named after what was built. */
  build(text: string): void {
    const { clientID } = this.doc;
    this.doc.clientID = BUILDER;
    this.content.apply(text);
    identityOf(this.doc).set('epoch', hash(Y.encodeStateAsUpdate(this.doc)));
    this.doc.clientID = clientID;
  }

  /** Adds the edits of another snapshot of the same document. Managed blocks are not among them. */
  merge({ state }: Snapshot): void {
    Y.applyUpdate(this.doc, decode(state).update);
  }

  snapshot(): Snapshot {
    const printed = this.content.print();
    const [text, memo] = [storable(printed.text), printed.memo];
    const header: Header = {
      fingerprint: fingerprint(this.kind, text),
      savedAt: Date.now(),
      managed: [...this.content.managed],
      memo,
    };
    const encoder = encoding.createEncoder();
    encoding.writeVarString(encoder, JSON.stringify(header));
    encoding.writeUint8Array(encoder, Y.encodeStateAsUpdate(this.doc));
    return { text, state: encoding.toUint8Array(encoder) };
  }
}
