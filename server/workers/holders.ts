import { EventEmitter, once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import type { Database } from '@/server/db';
import { createQueues, queueKey } from '@/server/runner/queue';
import type { Runner } from '@/server/runner/types';
import { placeOf, readRecord } from '@/server/runner/workspaces/record';
import type { Fleet, Worker } from './fleet';

/** In place of a worker's id. */
export const SERVER = 'server';

const PATIENCE_MS = 30_000;
/** A worker may also have joined or left. */
const LOOK_AGAIN_MS = 500;

export interface Holding {
  holder: string;
  /** Nothing has been put into it yet, so it can be given up without loss. */
  unused?: boolean;
  /** It has moved without its files, and no run has said so yet. */
  lost?: boolean;
}

export interface HolderDeps {
  db: Database;
  fleet: Fleet;
  /** The server's own runner. */
  local: Runner;
  workspacesDir: string;
}

/** Which machine has the files of each workspace. `busyKeys` are the workspaces that have a run. */
export async function loadHolders({ db, fleet, local, workspacesDir }: HolderDeps, busyKeys: Set<string>) {
  const rows = await db.workspaceHolder.findMany();
  const holdings = new Map<string, Holding>(rows.map(({ id, holder }) => [id, { holder }]));
  const queues = createQueues();
  const ends = new EventEmitter().setMaxListeners(0);
  const runEnded = (): void => void ends.emit('end');
  let turn = 0;

  function find(scope: string, name: string): Holding | undefined {
    const known = holdings.get(queueKey(scope, name));
    if (known) return known;
    // It may be from the time before PostgreSQL. An empty folder was only made ahead.
    const place = placeOf(workspacesDir, scope, name);
    const isHere = readRecord(place) || (existsSync(place.folder) && readdirSync(place.folder).length > 0);
    return isHere ? { holder: SERVER } : undefined;
  }

  /** The share of each worker's places that is spoken for. */
  function loads(): { worker: Worker; load: number }[] {
    const holders = [...busyKeys].map((key) => holdings.get(key)?.holder);
    return fleet.available().map((worker) => ({
      worker,
      load: holders.filter((holder) => holder === worker.id).length / worker.concurrency,
    }));
  }

  /** Workers that are equally busy take turns. */
  function leastBusy(): Worker | undefined {
    const all = loads();
    const least = Math.min(...all.map(({ load }) => load));
    const tied = all.filter(({ load }) => load === least);
    return tied[turn++ % tied.length]?.worker;
  }

  function allFull(): boolean {
    const all = loads();
    return all.length > 0 && all.every(({ load }) => load >= 1);
  }

  async function assign(scope: string, name: string, former: Holding | undefined): Promise<Placement> {
    const id = queueKey(scope, name);
    const worker = leastBusy();
    const holder = worker?.id ?? SERVER;
    const holding = { holder, unused: !former, lost: former && !former.unused };
    // At once, so that the next choice counts this one.
    holdings.set(id, holding);
    try {
      // The new holder may have old files from an earlier time as holder.
      if (former) await (worker?.link.peer ?? local).clear(scope, name);
      await db.workspaceHolder.upsert({ where: { id }, create: { id, holder }, update: { holder } });
      return { holding, worker };
    } catch (error) {
      if (former) holdings.set(id, former);
      else holdings.delete(id);
      throw error;
    }
  }

  return {
    find,
    runEnded,

    /** Gives the workspace a holder that is there, or waits for the one that it has. */
    place(scope: string, name: string, signal?: AbortSignal, onWait?: () => void): Promise<Placement> {
      async function settle(): Promise<Placement> {
        const holding = find(scope, name);
        if (holding?.holder === SERVER) return { holding };
        const worker = holding && (await fleet.awaitReturn(holding.holder, signal, onWait));
        if (holding && worker) return { holding, worker };
        // Nobody knows which worker will be free first, so a run waits to see. Not for ever: others' runs keep coming.
        const patience = signal ? Date.now() + PATIENCE_MS : 0;
        while (allFull() && Date.now() < patience) {
          const timer = setTimeout(runEnded, LOOK_AGAIN_MS);
          await once(ends, 'end', { signal }).finally(() => clearTimeout(timer));
        }
        return assign(scope, name, holding);
      }
      return queues.inTurn(queueKey(scope, name), settle, signal);
    },

    releaseIfUnused(scope: string, name: string): Promise<void> | undefined {
      const id = queueKey(scope, name);
      if (!holdings.get(id)?.unused) return;
      holdings.delete(id);
      // A row that stays only ties an empty workspace to its holder.
      return queues
        .inTurn(id, async () => void (await db.workspaceHolder.deleteMany({ where: { id } })))
        .catch(() => {});
    },
  };
}

/** Without a worker, the server holds it. */
export interface Placement {
  holding: Holding;
  worker?: Worker;
}
