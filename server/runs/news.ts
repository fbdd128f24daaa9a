import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { ParamForm } from '@/lib/params/types';
import type { BlockState, PageRunView, RunNews } from '@/lib/runs/types';
import type { LiveBlock } from '@/server/collab/types';
import { newId } from '@/server/db/ids';
import { createWaitingRoom } from '@/server/waiting-room';
import { type Present, reasonsOf } from './out-of-date';
import { type Run, viewOf } from './run';

/** Everything that a document's tabs are told about. */
export interface Situation {
  blocks: LiveBlock[];
  form: ParamForm;
  runs: Map<string, Run>;
  pageRuns: PageRunView[];
  pageRunsDone?: Promise<unknown>;
  /** The present content of the documents that the runs imported. */
  hashes: Present['hashes'];
}

/** Remembers when each part of a document's situation last changed, so that a poll gets only what is new to it. */
interface Board {
  epoch: string;
  version: number;
  parts: Map<string, { fingerprint: string; version: number }>;
}

/** However fast a task prints, a tab hears of it at most this often. */
const PROGRESS_MS = 120;
const QUICK_RUN_MS = 40;
/** Quick blocks are told of several at a time, or drawing each step would take longer than running it. */
const PAGE_RUN_MS = 100;
const PAGE_RUNS = ' page runs';
const FORM = ' form';

function stateOf(block: LiveBlock, run: Run | undefined, outOfDate?: string): BlockState {
  const storedOutputs = block.managed && 'output' in block.managed ? block.managed.output : [];
  return { run: run ? viewOf(run) : null, storedOutputs, outOfDate };
}

function fingerprintOf(block: LiveBlock, run: Run | undefined, outOfDate?: string): string {
  if (!run) return block.managed ? JSON.stringify(block.managed) : '';
  return [
    run.id,
    run.status,
    run.progress?.step,
    run.progress?.log.size,
    run.progress?.displayed.length,
    outOfDate,
  ].join('\n');
}

function newsSince(
  board: Board,
  { blocks, form, runs, pageRuns, hashes }: Situation,
  cursor: string | null,
): RunNews {
  const [epoch, seen] = cursor?.split(' ') ?? [];
  const full = epoch !== board.epoch;
  function isNew(key: string, fingerprint: string): boolean {
    const part = board.parts.get(key) ?? { fingerprint: '', version: 0 };
    if (part.fingerprint !== fingerprint)
      board.parts.set(key, Object.assign(part, { fingerprint, version: ++board.version }));
    return part.version > (full ? 0 : Number(seen));
  }
  const reasons = reasonsOf({ blocks, runs, hashes, params: form.values });
  const changed = blocks.filter((block) =>
    isNew(block.id, fingerprintOf(block, runs.get(block.id), reasons.get(block.id))),
  );
  isNew(PAGE_RUNS, pageRuns.map(({ id, current }) => `${id} ${current}`).join());
  const formIsNew = isNew(FORM, form.params.length || form.problem ? JSON.stringify(form) : '');
  return {
    cursor: `${board.epoch} ${board.version}`,
    full,
    blocks: Object.fromEntries(
      changed.map((block) => [block.id, stateOf(block, runs.get(block.id), reasons.get(block.id))]),
    ),
    pageRuns,
    ...(formIsNew && { form }),
  };
}

export type News = ReturnType<typeof createNews>;

export function createNews(situationOf: (documentId: string) => Promise<Situation>) {
  const boards = new LRUCache<string, Board>({
    max: 1000,
    memoMethod: () => ({ epoch: newId(), version: 0, parts: new Map() }),
  });
  const room = createWaitingRoom();
  const resting = new Map<string, { again: boolean }>();

  function rest(documentId: string, ms: number): { again: boolean } {
    const pause = resting.get(documentId) ?? { again: false };
    if (resting.has(documentId)) return pause;
    resting.set(documentId, pause);
    setTimeout(() => {
      resting.delete(documentId);
      if (pause.again) changing(documentId);
    }, ms).unref();
    return pause;
  }

  /** Wakes the polls now, unless they were just woken; then once more when the pause is over. */
  function changing(documentId: string): void {
    const isResting = resting.has(documentId);
    rest(documentId, PROGRESS_MS).again = isResting;
    if (!isResting) room.wake(documentId);
  }

  return {
    changed: room.wake,
    changing,
    /** Wakes the polls after a pause. A run that ends within it is told of once, and drawn once. */
    starting(documentId: string): void {
      rest(documentId, QUICK_RUN_MS).again = true;
    },
    wakeAll: room.wakeAll,

    /** `stillAllowed` is asked each time that the poll wakes, and throws to end it. */
    async watch(
      documentId: string,
      cursor: string | null,
      stillAllowed: () => Promise<unknown>,
      signal?: AbortSignal,
    ) {
      const askedAt = performance.now();
      return room.hold(documentId, cursor, signal, async () => {
        for (;;) {
          await stillAllowed();
          const situation = await situationOf(documentId);
          const early = askedAt + PAGE_RUN_MS - performance.now();
          if (!cursor || situation.pageRuns.length === 0 || early <= 0)
            return newsSince(boards.memo(documentId), situation, cursor);
          await Promise.race([sleep(early), situation.pageRunsDone]);
        }
      });
    },
  };
}
