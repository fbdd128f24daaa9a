import { setImmediate as breathe } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { isWithin } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';
import { searchWords } from '@/lib/fold';
import type { Actor } from '@/server/access/actor';
import type { DocumentDeps } from '@/server/documents/deps';
import { scoreOf, snippetOf } from './match';
import { createProjectIndex, type Indexed, type ProjectIndex } from './project-index';

const MOST_HITS = 30;
const IDLE_MS = 30 * 60_000;
const CHARACTERS_PER_TURN = 8_000_000;

export interface SearchHit extends DocumentEntry {
  snippet: string;
}

/** Searches all that the actor may read. An empty query finds nothing, but gets the next one ready. */
export type Search = (actor: Actor, query: string) => Promise<SearchHit[]>;

export function createSearch({ db, events, policy }: Pick<DocumentDeps, 'db' | 'events' | 'policy'>): Search {
  const indexes = new LRUCache<string, ProjectIndex>({
    ttl: IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    memoMethod: (projectId) => createProjectIndex(db, projectId),
  });
  events.on('tree', (projectId) => indexes.peek(projectId)?.treeChanged());
  events.on('content', (id) => {
    for (const index of indexes.values()) index.contentChanged(id);
  });

  return async (actor, query) => {
    const words = searchWords(query);
    const found: { document: Indexed; score: number }[] = [];
    let scanned = 0;
    for (const projectId of new Set((await policy.grants(actor)).map((grant) => grant.projectId))) {
      const documents = await indexes.memo(projectId).current();
      const folders = await policy.readableFolders(actor, projectId);
      for (const document of words.length ? documents : []) {
        const { path, kind } = document.entry;
        if (kind === 'app' || !folders.some((folder) => isWithin(path, folder))) continue;
        const score = scoreOf(document, words);
        if (score) found.push({ document, score });
        scanned += document.text.length * words.length;
        if (scanned < CHARACTERS_PER_TURN) continue;
        scanned = 0;
        await breathe();
      }
    }
    return found
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_HITS)
      .map(({ document }) => ({ ...document.entry, snippet: snippetOf(document, words) }));
  };
}
