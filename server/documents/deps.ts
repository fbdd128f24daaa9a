import type { Policy } from '@/server/access/policy';
import type { Collab } from '@/server/collab/types';
import type { Database } from '@/server/db';
import type { Events } from '@/server/events';
import type { Blobs } from './blobs';
import type { DocumentStore } from './store';

export interface DocumentDeps {
  db: Database;
  events: Events;
  policy: Policy;
  blobs: Blobs;
  store: DocumentStore;
  collab: Collab;
}
