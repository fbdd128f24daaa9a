import { Readable } from 'node:stream';
import { cleanPath, folderOf } from '@/lib/documents/paths';
import type { DocumentEntry, OpenDocument } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import type { Actor } from '@/server/access/actor';
import type { Action, Place } from '@/server/access/policy';
import { PAGE_ROWS, rowsOf } from '@/server/db/pages';
import type { Blobs } from './blobs';
import type { Content } from './content';
import type { DocumentDeps } from './deps';
import { entryFields, inside, toEntry } from './store';

export type DocumentKey = Place | { id: string };

export async function listDocuments(
  { db, policy }: DocumentDeps,
  actor: Actor,
  projectId: string,
): Promise<DocumentEntry[]> {
  const folders = await policy.readableFolders(actor, projectId);
  const where = { projectId, trashId: '', OR: folders.map((folder) => ({ path: inside(folder) })) };
  const pageAfter = async (last: DocumentEntry | undefined): Promise<DocumentEntry[]> => {
    const rows = await db.document.findMany({
      where: { ...where, path: { gt: last?.path ?? '' } },
      select: entryFields,
      orderBy: { path: 'asc' },
      take: PAGE_ROWS,
    });
    return rows.map(toEntry);
  };
  // By id, since a document that is moved between two pages of rows may come twice.
  const entries = new Map<string, DocumentEntry>();
  for await (const entry of rowsOf(pageAfter)) entries.set(entry.id, entry);
  return [...entries.values()];
}

/** Finds a document for somebody who wants to do something with it, or refuses. */
export async function openDocument(
  { store, policy }: DocumentDeps,
  actor: Actor,
  key: DocumentKey,
  action: Action = 'read',
): Promise<OpenDocument> {
  const place = 'id' in key ? null : { projectId: key.projectId, path: cleanPath(key.path) };
  const entry = await store.find(place ?? key);
  const { role, note } = await policy.require(actor, action, entry ?? place);
  if (!entry) throw new Refusal('not_found', `There is no document "${place?.path}".`);
  const app = (await policy.appAt(entry))?.folder ?? null;
  // Only pages start at the app: a compose document keeps its inputs beside itself.
  const baseDir = entry.kind === 'page' && app !== null ? app : folderOf(entry.path);
  return { ...entry, role, roleNote: note, app, baseDir };
}

/** The document with every edit that has reached the server. */
export async function readDocument(
  deps: DocumentDeps,
  actor: Actor,
  key: DocumentKey,
  action?: Action,
): Promise<OpenDocument & Content> {
  const document = await openDocument(deps, actor, key, action);
  if (document.kind !== 'file') await deps.collab.flush(document.id);
  return { ...document, ...(await deps.store.content(document.id)) };
}

export function streamOf(blobs: Blobs, content: Content, range?: { start: number; end: number }): Readable {
  if (content.text === null) return blobs.read(content.hash, range);
  return Readable.from([Buffer.from(content.text).subarray(range?.start, range && range.end + 1)]);
}
