import { existsSync, readdirSync } from 'node:fs';
import type { Database } from '@/server/db';
import { createQueues, queueKey } from '@/server/runner/queue';
import type { Runner } from '@/server/runner/types';
import { placeOf, readRecord } from '@/server/runner/workspaces/record';
import type { Fleet, Worker } from './fleet';

/** In place of a worker's id. */
export const SERVER = 'server';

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
  let turn = 0;

  function find(scope: string, name: string): Holding | undefined {
    const known = holdings.get(queueKey(scope, name));
    if (known) return known;
    // It may be from the time before PostgreSQL. An empty folder was only made ahead.
    const place = placeOf(workspacesDir, scope, name);
    const isHere = readRecord(place) || (existsSync(place.folder) && readdirSync(place.folder).length > 0);
    return isHere ? { holder: SERVER } : undefined;
  }

  /** Workers that are equally busy take turns. */
  function leastBusy(): Worker | undefined {
    const holders = [...busyKeys].map((key) => holdings.get(key)?.holder);
    const loadOf = ({ id, concurrency }: Worker) =>
      holders.filter((holder) => holder === id).length / concurrency;
    const least = Math.min(...fleet.available().map(loadOf));
    const tied = fleet.available().filter((worker) => loadOf(worker) === least);
    return tied[turn++ % tied.length];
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

    /** Gives the workspace a holder that is there, or waits for the one that it has. */
    place(scope: string, name: string, signal?: AbortSignal, onWait?: () => void): Promise<Placement> {
      async function settle(): Promise<Placement> {
        const holding = find(scope, name);
        if (holding?.holder === SERVER) return { holding };
        const worker = holding && (await fleet.awaitReturn(holding.holder, signal, onWait));
        return holding && worker ? { holding, worker } : assign(scope, name, holding);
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
