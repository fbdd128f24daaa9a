import { EventEmitter } from 'node:events';

/** What services tell each other. Listeners run at once, so caches are gone before the next request. */
export type Events = EventEmitter<{
  /** Somebody's role may differ now: a share, link, token or sign-in ended, or a document or app moved. */
  access: [];
  /** A project's list of documents, or a title in it, changed. */
  tree: [projectId: string];
  /** A document's stored content changed, in any way. */
  content: [documentId: string];
  /** The values in a document's form of parameters changed. */
  params: [documentId: string];
  /** A person uploaded, removed or cleared files of a workspace. */
  workspace: [scope: string, name: string];
  /** A text from outside the editor came with what may be a `$run:`. */
  markedAsRunning: [documentId: string];
}>;

export function createEvents(): Events {
  const events: Events = new EventEmitter();
  // Each service subscribes once, at start, so many listeners are no sign of a leak.
  return events.setMaxListeners(0);
}
