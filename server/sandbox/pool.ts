import { LRUCache } from 'lru-cache';
import { limits } from '@/lib/limits';
import type { Box } from './box';
import { ask } from './follow';
import { pastMemoryCap } from './memory';
import type { Language } from './types';

/** What makes one box as good as another. */
export interface Kind {
  workspace: string;
  language: Language;
  /** A Python that never loads libraries ahead. */
  bare?: boolean;
}

export interface Spare {
  box: Box;
  kind: Kind;
  /** Differs once the workspace's folder or its Python was replaced. */
  identity: string;
  libraries: Set<string>;
  /** The requests that were sent ahead. */
  ready: Promise<unknown>;
}

export interface Boxes {
  identify(kind: Kind): Promise<string>;
  start(kind: Kind, env?: Record<string, string>): Promise<Box>;
}

export type Pool = ReturnType<typeof createPool>;

export function preload(spare: Spare, libraries: string[]): void {
  const modules = libraries.filter((name) => !spare.kind.bare && !spare.libraries.has(name));
  if (modules.length === 0) return;
  for (const name of modules) spare.libraries.add(name);
  spare.ready = spare.ready
    .then(() => ask(spare.box, { op: 'preload', modules }))
    .catch(() => spare.box.kill());
}

/** Boxes that wait for work: at most one of each kind. */
export function createPool(boxes: Boxes) {
  /** In order of last use. */
  const idle = new Map<string, { kind: Kind; since: number; spare: Promise<Spare | undefined> }>();
  const wanted = new LRUCache<string, true>({ max: 10_000 });
  const keyOf = ({ workspace, language, bare }: Kind) => JSON.stringify([workspace, language, Boolean(bare)]);

  async function start(kind: Kind, env?: Record<string, string>): Promise<Spare> {
    const identity = await boxes.identify(kind);
    return {
      box: await boxes.start(kind, env),
      kind,
      identity,
      libraries: new Set(),
      ready: Promise.resolve(),
    };
  }

  async function drop(key: string): Promise<void> {
    const entry = idle.get(key);
    idle.delete(key);
    await (await entry?.spare)?.box.dispose();
  }

  function keep(kind: Kind, spare: Promise<Spare | undefined>): void {
    idle.delete(keyOf(kind));
    idle.set(keyOf(kind), { kind, spare, since: Date.now() });
    for (const key of [...idle.keys()].slice(0, -limits.spareProcesses)) void drop(key);
  }

  /** A failure to start is left for the run that needs the box to report. */
  function prepare(kind: Kind, libraries: string[] = []): void {
    wanted.set(keyOf(kind), true);
    const spare = idle.get(keyOf(kind))?.spare ?? start(kind).catch(() => undefined);
    void spare.then((started) => started && preload(started, libraries));
    keep(kind, spare);
  }

  return {
    start,

    async take(kind: Kind): Promise<Spare> {
      const entry = idle.get(keyOf(kind));
      idle.delete(keyOf(kind));
      const spare = await entry?.spare;
      if (spare && !spare.box.ended && spare.identity === (await boxes.identify(kind).catch(() => '')))
        return spare;
      void spare?.box.dispose();
      return start(kind);
    },

    /** If another was started meanwhile, the one with more libraries stays. */
    giveBack(spare: Spare): void {
      const choosing = Promise.resolve(idle.get(keyOf(spare.kind))?.spare).then((other) => {
        const otherIsBetter = other && !other.box.ended && other.libraries.size > spare.libraries.size;
        void (otherIsBetter ? spare : other)?.box.dispose();
        return otherIsBetter ? other : spare;
      });
      keep(spare.kind, choosing);
    },

    prepare,

    /** Many workspaces run only once, so a used box is replaced only for a kind that was wanted before. */
    replace(kind: Kind, libraries: string[]): void {
      if (wanted.has(keyOf(kind))) prepare(kind, libraries);
      wanted.set(keyOf(kind), true);
    },

    async forget(workspace: string): Promise<void> {
      await Promise.all(
        [...idle].filter(([, { kind }]) => kind.workspace === workspace).map(([key]) => drop(key)),
      );
    },

    async sweep(now = Date.now(), cap: number = limits.spareMemoryBytes): Promise<void> {
      const waiting = [];
      for (const [key, entry] of [...idle].reverse()) {
        const box = (await entry.spare)?.box;
        if (box && !box.ended && now - entry.since < limits.spareIdleSeconds * 1000)
          waiting.push({ key, entry, box });
        else if (idle.get(key) === entry) await drop(key);
      }
      for (const { key, entry } of await pastMemoryCap(waiting, cap))
        if (idle.get(key) === entry) await drop(key);
    },
  };
}
