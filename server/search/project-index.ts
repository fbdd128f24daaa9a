import { setImmediate as breathe } from 'node:timers/promises';
import { labelOf } from '@/lib/documents/names';
import type { DocumentEntry } from '@/lib/documents/types';
import { fold } from '@/lib/fold';
import type { Database } from '@/server/db';
import { entryFields, toEntry } from '@/server/documents/store';
import { readableText } from './readable-text';

/** How much is read between two turns of the event loop. */
const BATCH = { rows: 400, bytes: 400_000 };

export interface Indexed {
  entry: DocumentEntry;
  hash: string;
  foldedLabel: string;
  /** Empty for documents that are found by name only. */
  text: string;
  foldedText: string;
}

type Row = DocumentEntry & { hash: string };

export type ProjectIndex = ReturnType<typeof createProjectIndex>;

/** A project's text, in memory. It asks the database only for rows, so it is the same on every database. */
export function createProjectIndex(db: Database, projectId: string) {
  const select = { ...entryFields, hash: true };
  const documents = new Map<string, Indexed>();
  const edited = new Set<string>();
  let relist = true;
  let refreshing: Promise<unknown> = Promise.resolve();

  async function readTexts(ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    const rows = await db.document.findMany({
      where: { id: { in: ids } },
      select: { id: true, kind: true, text: true, hash: true },
    });
    for (const { id, kind, text: stored, hash } of rows) {
      const text = (kind === 'page' ? readableText(stored ?? '') : (stored ?? '')).normalize();
      Object.assign(documents.get(id) ?? {}, { hash, text, foldedText: fold(text) });
    }
    await breathe();
  }

  async function take(rows: Row[]): Promise<void> {
    const unread: string[] = [];
    let bytes = 0;
    for (const { hash, ...entry } of rows) {
      const searched = entry.kind === 'page' || entry.kind === 'compose';
      const known = (searched && documents.get(entry.id)) || { hash: '', text: '', foldedText: '' };
      documents.set(entry.id, { ...known, entry, foldedLabel: fold(labelOf(entry).normalize()) });
      if (!searched || known.hash === hash) continue;
      unread.push(entry.id);
      bytes += entry.size;
      if (bytes < BATCH.bytes) continue;
      await readTexts(unread.splice(0));
      bytes = 0;
    }
    await readTexts(unread);
  }

  async function takeAll(): Promise<void> {
    const gone = new Set(documents.keys());
    for (let after: string | undefined = ''; after !== undefined; await breathe()) {
      const where = { projectId, trashId: '', path: { gt: after } };
      const found = await db.document.findMany({ where, select, orderBy: { path: 'asc' }, take: BATCH.rows });
      const rows: Row[] = found.map(toEntry);
      for (const { id } of rows) gone.delete(id);
      await take(rows);
      after = rows[BATCH.rows - 1]?.path;
    }
    for (const id of gone) documents.delete(id);
  }

  async function refresh(): Promise<void> {
    const ids = [...edited];
    const all = relist || ids.length > BATCH.rows;
    edited.clear();
    relist = false;
    if (all) return takeAll();
    if (ids.length === 0) return;
    await take(
      (await db.document.findMany({ where: { id: { in: ids }, trashId: '' }, select })).map(toEntry),
    );
  }

  return {
    treeChanged(): void {
      relist = true;
    },

    contentChanged(id: string): void {
      if (documents.has(id)) edited.add(id);
    },

    /** The documents with every change that was stored before the call. */
    async current(): Promise<Indexed[]> {
      const done = refreshing.then(refresh);
      refreshing = done.catch(() => {
        relist = true;
      });
      await done;
      return [...documents.values()];
    },
  };
}
