import { setImmediate as breathe } from 'node:timers/promises';
import { describe } from '@/lib/documents/describe';
import { cleanPath, foldersAbove } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import type { Actor } from '@/server/access/actor';
import { LONGEST_PARSED_IN_PLACE } from '@/server/collab/rewriter';
import { newId } from '@/server/db/ids';
import { type Content, type Incoming, receive } from './content';
import type { DocumentDeps } from './deps';
import { authorOf } from './revisions';
import { freePath, obstacleTo } from './store';

export interface NewDocument {
  path: string;
  content: Content;
  /** Who wrote the content, when that is not only the person who stores it. */
  authorIds?: string[];
}

export function taken(path: string, obstacle: string): Refusal {
  if (obstacle === path) return new Refusal('conflict', `"${path}" already exists.`);
  if (foldersAbove(path).includes(obstacle))
    return new Refusal('conflict', `"${obstacle}" is a document, not a folder.`);
  return new Refusal('conflict', `"${path}" is a folder already.`);
}

/** Stores all of them or none. With `rename`, a path that is taken gets a number. */
export async function insertDocuments(
  { db, events, policy, collab }: DocumentDeps,
  actor: Actor,
  projectId: string,
  documents: NewDocument[],
  { rename = false } = {},
): Promise<DocumentEntry[]> {
  for (const { path } of documents)
    await policy.require(actor, 'write', { projectId, path: cleanPath(path) });
  const entries = await db.$transaction(async (tx) => {
    const inserted: DocumentEntry[] = [];
    for (const { content, authorIds = [], ...given } of documents) {
      const wanted = cleanPath(given.path);
      const path = rename ? await freePath(tx, { projectId, path: wanted }) : wanted;
      const obstacle = await obstacleTo(tx, { projectId, path });
      if (obstacle) throw taken(path, obstacle);
      const entry = { id: newId(), projectId, path, size: content.size, ...describe(path, content.text) };
      const { text, hash, size } = content;
      const authors = [...new Set([authorOf(actor), ...authorIds])].join(' ');
      await tx.document.createMany({ data: { ...entry, text, hash } });
      await tx.revision.createMany({
        data: { documentId: entry.id, text, hash, size, typed: false, authorIds: authors },
      });
      if (inserted.push(entry) % 10 === 0) await breathe();
    }
    return inserted;
  });
  if (entries.some((entry) => entry.kind === 'app')) events.emit('access');
  events.emit('tree', projectId);
  for (const [index, { id }] of entries.entries()) {
    events.emit('content', id);
    if (documents[index]?.content.text?.includes('$run')) events.emit('markedAsRunning', id);
  }
  // A page that comes alone is usually opened next. If it cannot be read, opening it will say why.
  const [only] = entries.length === 1 ? entries : [];
  if (only?.kind === 'page' && only.size > LONGEST_PARSED_IN_PLACE) collab.blocks(only.id).catch(() => {});
  return entries;
}

export async function createDocuments(
  deps: DocumentDeps,
  actor: Actor,
  projectId: string,
  files: { path: string; content: Incoming }[],
  options?: { rename?: boolean },
): Promise<DocumentEntry[]> {
  const documents: NewDocument[] = [];
  for (const { path, content } of files) {
    await deps.policy.require(actor, 'write', { projectId, path: cleanPath(path) });
    documents.push({ path, content: await receive(deps.blobs, path, content) });
  }
  return insertDocuments(deps, actor, projectId, documents, options);
}
