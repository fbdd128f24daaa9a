import { LRUCache } from 'lru-cache';
import type { RunDeps } from './deps';
import type { Shown } from './shown';

/** Knows the present content of what the shown runs imported, and tells their documents when that changes. */
export function createImports({ db, events }: RunDeps, shown: Shown, changed: (documentId: string) => void) {
  const known = new LRUCache<string, { hash: Promise<string | undefined>; importers: Set<string> }>({
    max: 20_000,
    memoMethod(id) {
      const row = db.document.findUnique({ where: { id, trashId: '' }, select: { hash: true } });
      const hash = row.then((found) => found?.hash);
      hash.catch(() => known.delete(id));
      return { hash, importers: new Set() };
    },
  });
  events.on('content', (id) => {
    const importers = known.get(id)?.importers ?? [];
    known.delete(id);
    for (const importer of importers) changed(importer);
  });
  // Deleting and restoring are changes of access, which wake every poll.
  events.on('access', () => known.clear());

  return async function runsWithImports(documentId: string) {
    const hashes = new Map<string, string | undefined>();
    // Runs end while the database answers, so they are read anew until none has an import that is not known.
    for (;;) {
      const runs = await shown.runsOf(documentId);
      const imported = [...runs.values()].flatMap((run) => Object.keys(run.result?.basis?.imports ?? {}));
      const unknown = new Set(imported.filter((id) => !hashes.has(id)));
      if (unknown.size === 0) return { runs, hashes };
      for (const id of unknown) {
        const entry = known.memo(id);
        entry.importers.add(documentId);
        hashes.set(id, await entry.hash);
      }
    }
  };
}
