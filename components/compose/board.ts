import { workspaceChanged } from '@/components/analysis/state';
import { createStore, type Store } from '@/components/live/store';
import type { GivenParams, ParamForm } from '@/lib/params/types';
import type { BlockState, PageRunView, RunNews } from '@/lib/runs/types';

export interface BlockView extends BlockState {
  /** This tab has asked for a run that the server has not told of yet. */
  starting?: boolean;
  /** Its place in a Run All Until that has yet to finish it. `place` counts from 1. */
  turn?: { pageRunId: string; place: number; count: number; now: boolean };
}

const NOTHING: BlockView = { run: null, storedOutputs: [] };

export interface Board {
  form: Store<ParamForm | undefined>;
  /** The values in this tab's form, which the server may not have yet. */
  typed: Store<GivenParams | undefined>;
  /** Set with all news, after the blocks. */
  pageRuns: Store<PageRunView[]>;
  block(id: string): Store<BlockView>;
  update(id: string, change: Partial<BlockView>): void;
  hear(news: RunNews): void;
}

/** What a document's blocks show, in one store each, so that news about one redraws no other. */
export function createBoard(): Board {
  const stores = new Map<string, Store<BlockView>>();
  const page = {
    form: createStore<ParamForm | undefined>(undefined),
    typed: createStore<GivenParams | undefined>(undefined),
    pageRuns: createStore<PageRunView[]>([]),
  };

  function block(id: string): Store<BlockView> {
    const store = stores.get(id) ?? createStore(NOTHING);
    stores.set(id, store);
    return store;
  }

  function update(id: string, change: Partial<BlockView>): void {
    block(id).set({ ...block(id).get(), ...change });
  }

  function hear({ full, blocks, form, pageRuns }: RunNews): void {
    const turns = new Map<string, BlockView['turn']>();
    for (const { id: pageRunId, blockIds, current } of pageRuns.toReversed()) {
      for (const [index, id] of blockIds.entries()) {
        if (index >= current)
          turns.set(id, { pageRunId, place: index + 1, count: blockIds.length, now: index === current });
      }
    }
    for (const id of new Set([...stores.keys(), ...Object.keys(blocks), ...turns.keys()])) {
      const before = block(id).get();
      const state =
        blocks[id] ?? (full && (before.run || before.storedOutputs.length > 0) ? NOTHING : undefined);
      const turn = turns.get(id);
      if (!state && JSON.stringify(turn) === JSON.stringify(before.turn)) continue;
      const { run, storedOutputs, outOfDate } = state ?? before;
      const starting = before.starting && !turn && run?.id === before.run?.id;
      if (run?.finishedAt && run.finishedAt !== before.run?.finishedAt && !full) workspaceChanged();
      block(id).set({ run, storedOutputs, outOfDate, turn, starting });
    }
    if (form || full) page.form.set(form);
    page.pageRuns.set(pageRuns);
  }

  return { ...page, block, update, hear };
}
