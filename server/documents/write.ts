import { cleanPath } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import type { Actor } from '@/server/access/actor';
import { sha256 } from '@/server/access/keys';
import type { Place } from '@/server/access/policy';
import { type Content, type Incoming, receive } from './content';
import { insertDocuments } from './create';
import type { DocumentDeps } from './deps';
import { type DocumentKey, openDocument } from './read';
import { authorOf } from './revisions';

/** The hashes that the writer expects to replace, `any` to replace whatever is there, or `none` to only create. */
export type Expected = string[] | 'any' | 'none';

export const stale = () =>
  new Refusal('stale', 'The document has changed since you read it. Read it again and repeat the change.');

export async function overwrite(
  { store, collab, events }: DocumentDeps,
  document: DocumentEntry,
  content: Content,
  authorId: string,
  expected: string[] | 'any',
): Promise<void> {
  const { text } = content;
  if (document.kind !== 'file' && text !== null) {
    await collab.write(document.id, authorId, (stored) => {
      if (expected !== 'any' && !expected.includes(sha256(stored))) throw stale();
      return text;
    });
    if (text.includes('$run')) events.emit('markedAsRunning', document.id);
    return;
  }
  await collab.forget(document.id);
  const { hash } = await store.content(document.id);
  if (expected !== 'any' && !expected.includes(hash)) throw stale();
  const authorship = { authorIds: [authorId], typed: false };
  if (!(await store.replace(document.id, { ...content, state: null }, authorship, { hash }))) throw stale();
}

/** Creates the document, or gives it a new revision that open editors show. */
export async function putDocument(
  deps: DocumentDeps,
  actor: Actor,
  { projectId, path: given }: Place,
  incoming: Incoming,
  expected: Expected,
): Promise<{ created: boolean; hash: string }> {
  const place = { projectId, path: cleanPath(given) };
  await deps.policy.require(actor, 'write', place);
  const content = await receive(deps.blobs, place.path, incoming);
  const present = await deps.store.find(place);
  if (!present) {
    if (Array.isArray(expected)) throw stale();
    await insertDocuments(deps, actor, projectId, [{ path: place.path, content }]);
  } else if (expected === 'none') {
    throw new Refusal(
      'precondition_required',
      `"${place.path}" exists. To replace it, send its ETag in If-Match.`,
    );
  } else {
    // An upload can take long enough for a role to be lost.
    await deps.policy.require(actor, 'write', place);
    await overwrite(deps, present, content, authorOf(actor), expected);
  }
  return { created: !present, hash: content.hash };
}

/** Changes a text on top of whatever it is at that moment. */
export async function editDocument(
  deps: DocumentDeps,
  actor: Actor,
  key: DocumentKey,
  change: (text: string) => string,
): Promise<void> {
  const { id, kind, path } = await openDocument(deps, actor, key, 'write');
  if (kind === 'file') throw new Refusal('bad_input', `"${path}" is not editable text.`);
  await deps.collab.flush(id);
  await deps.collab.write(id, authorOf(actor), change);
}
