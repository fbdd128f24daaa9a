import { LRUCache } from 'lru-cache';
import type { Entry } from '@/lib/ledger/work';
import type { Evidence } from '@/server/runner/evidence';
import { queueKey } from '@/server/runner/queue';
import { createWaitingRoom } from '@/server/waiting-room';
import type { VerifyDeps } from './page';

/** A badge is judged anew at most this often, however fast people type or blocks run. */
const PAUSE_MS = 400;
/** Files can also go with a lost worker, of which no event tells. */
const TRUSTED_MS = 10 * 60_000;

/** Wakes the badges that a change may concern, and spares them hashing a workspace that nothing has touched. */
export function createChanges({ events, collab, runs, runner }: VerifyDeps) {
  const room = createWaitingRoom();
  /** For each page with a record that somebody is looking at: the documents and workspaces that it rests on. */
  const watched = new LRUCache<string, Set<string>>({ max: 1000 });
  const hashed = new LRUCache<string, Map<string, Promise<Entry[]>>>({ max: 50, ttl: TRUSTED_MS });
  const due = new Set<string>();

  function wakeSoon(documentId: string): void {
    if (!watched.has(documentId) || due.has(documentId)) return;
    due.add(documentId);
    setTimeout(() => {
      due.delete(documentId);
      room.wake(documentId);
    }, PAUSE_MS).unref();
  }

  function changed(key: string): void {
    hashed.delete(key);
    wakeSoon(key);
    for (const [documentId, restsOn] of watched) if (restsOn.has(key)) wakeSoon(documentId);
  }

  collab.onBlocksChanged(wakeSoon);
  events.on('params', wakeSoon);
  events.on('content', changed);
  events.on('workspace', (scope, name) => changed(queueKey(scope, name)));
  events.on('tree', () => [...watched.keys()].forEach(wakeSoon));
  events.on('access', room.wakeAll);
  runs.launcher.onStartAndEnd(async ({ run }) => {
    if (run.finishedAt) changed(queueKey(run.scope, run.workspace));
  });

  return {
    room,

    /** Starts to follow a page. Gives its workspaces, with snapshots that are `fresh` or else remembered. */
    follow(documentId: string, fresh: boolean) {
      const restsOn = watched.get(documentId) ?? new Set();
      watched.set(documentId, restsOn);
      const snapshotFiles: Evidence['snapshotFiles'] = (scope, name, files) => {
        const [key, asked] = [queueKey(scope, name), JSON.stringify([name, files])];
        const known = hashed.get(key) ?? new Map<string, Promise<Entry[]>>();
        const entries = (!fresh && known.get(asked)) || runner.snapshotFiles(scope, name, files);
        restsOn.add(key);
        if (!hashed.has(key)) hashed.set(key, known);
        known.set(asked, entries);
        entries.catch(() => known.delete(asked));
        return entries;
      };
      return { restsOn, workspaces: { ...runner, snapshotFiles } };
    },
  };
}
