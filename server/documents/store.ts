import { describe } from '@/lib/documents/describe';
import { foldersAbove, numbered } from '@/lib/documents/paths';
import type { DocumentEntry, DocumentKind } from '@/lib/documents/types';
import { memoUntilAccessChanges } from '@/server/access/memo';
import type { Place } from '@/server/access/policy';
import type { TextStore } from '@/server/collab/types';
import type { Database, Transaction } from '@/server/db';
import type { Events } from '@/server/events';
import { type Content, textContent } from './content';
import { type Authorship, addRevision } from './revisions';

export const entryFields = {
  id: true,
  projectId: true,
  path: true,
  kind: true,
  size: true,
  title: true,
  icon: true,
  sortIndex: true,
} as const;

export function toEntry<Row extends { kind: string }>(row: Row): Row & { kind: DocumentKind } {
  return row as Row & { kind: DocumentKind };
}

/** Matches the paths inside a folder. A range, since LIKE ignores case and reads `_` as a wildcard. */
export function inside(folder: string): { gte: string; lt?: string } {
  return folder ? { gte: `${folder}/`, lt: `${folder}0` } : { gte: '' };
}

/** Matches the document at a place, or all that the folder there holds. */
export function atOrInside({ projectId, path }: Place) {
  return { projectId, trashId: '', OR: [{ path }, { path: inside(path) }] };
}

/** The document that stands in the way of a new one: at its path, inside it, or where it needs a folder. */
export async function obstacleTo(db: Transaction, { projectId, path }: Place): Promise<string | undefined> {
  const inUse = { projectId, trashId: '' };
  const select = { path: true };
  const found =
    (await db.document.findFirst({
      where: { ...inUse, path: { in: [...foldersAbove(path), path] } },
      select,
    })) ?? (await db.document.findFirst({ where: { ...inUse, path: inside(path) }, select }));
  return found?.path;
}

/** The path itself, or the first numbered one that is not taken. */
export async function freePath(db: Transaction, { projectId, path }: Place): Promise<string> {
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? path : numbered(path, number);
    const obstacle = await obstacleTo(db, { projectId, path: candidate });
    // No number helps when a document has the name of a folder above.
    if (!obstacle || obstacle.length < candidate.length) return candidate;
  }
}

export type DocumentStore = ReturnType<typeof createDocumentStore>;

/** Rows of documents. It asks nobody's rights: that is for its callers. */
export function createDocumentStore({ db, events }: { db: Database; events: Events }) {
  const rememberPlace = memoUntilAccessChanges<(Place & { id: string; kind: DocumentKind }) | null>(events);
  const rememberEntry = memoUntilAccessChanges<DocumentEntry | null>(events, 'tree', 'content');

  /** False when `expected` no longer matches, and then nothing is written. */
  async function replace(
    id: string,
    content: Content & { state: Uint8Array | null },
    authorship: Authorship | null,
    expected: { hash?: string; kind?: { not: 'file' } } = {},
  ): Promise<boolean> {
    const change = await db.$transaction(async (tx) => {
      const before = await tx.document.findUnique({
        where: { id, ...expected },
        select: { ...entryFields, hash: true },
      });
      if (!before) return null;
      const { state, ...stored } = content;
      const edited = before.hash !== content.hash;
      const after = edited ? { ...stored, ...describe(before.path, content.text) } : undefined;
      await tx.document.updateMany({
        where: { id },
        data: { ...after, state: state as Uint8Array<ArrayBuffer> | null },
      });
      if (edited && authorship) await addRevision(tx, id, stored, authorship);
      return { before, after };
    });
    if (!change?.after) return change !== null;
    const { before, after } = change;
    if (before.kind !== after.kind) events.emit('access');
    if ((['kind', 'title', 'icon', 'sortIndex'] as const).some((field) => before[field] !== after[field])) {
      events.emit('tree', before.projectId);
    }
    events.emit('content', id);
    return true;
  }

  const texts: TextStore = {
    async load(id) {
      const row = await db.document.findUnique({
        where: { id },
        select: { kind: true, text: true, state: true },
      });
      return row && row.text !== null ? { ...toEntry(row), text: row.text } : null;
    },
    async save(id, { text, state }, revision) {
      await replace(id, { ...textContent(text), state }, revision, { kind: { not: 'file' } });
    },
  };

  return {
    texts,
    replace,

    /** Where a document in use is. Quick enough for every keystroke. */
    locate(id: string) {
      return rememberPlace(id, async () => {
        const select = { id: true, projectId: true, path: true, kind: true };
        const row = await db.document.findUnique({ where: { id, trashId: '' }, select });
        return row && toEntry(row);
      });
    },

    find(where: Place | { id: string }): Promise<DocumentEntry | null> {
      const key = 'id' in where ? { id: where.id } : { projectId: where.projectId, path: where.path };
      return rememberEntry(JSON.stringify(key), async () => {
        const row = await db.document.findFirst({ where: { ...key, trashId: '' }, select: entryFields });
        return row && toEntry(row);
      });
    },

    content(id: string): Promise<Content> {
      return db.document.findUniqueOrThrow({ where: { id }, select: { text: true, hash: true, size: true } });
    },
  };
}
