import { statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { LRUCache } from 'lru-cache';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import type { RunResult } from '@/lib/runs/types';
import { type Run, runGuarded } from './guarded';
import type { RunRequest } from './types';
import { measure } from './workspaces/browse';

const LOOK_MS = 200;
/** Walking a workspace can take seconds, so it is done this seldom, and a run does not wait for it. */
const MEASURE_MS = 60_000;
/** Less than this is what the database and its neighbours take meanwhile. */
const NOTICEABLE_BYTES = 32 * 2 ** 20;

const DISK_FULL =
  "The run was stopped because the server's disk is nearly full. Delete files that you no longer need.";

type DiskLimits = Record<'workspaceBytes' | 'diskReserveBytes', number>;

/** Keeps a workspace within its limit, and tasks off the last of the disk, which pages need in order to be saved. */
export function createDiskGuard(
  workspacesDir: string,
  { workspaceBytes, diskReserveBytes }: DiskLimits = limits,
) {
  const measured = new LRUCache<string, true>({ max: 10_000, ttl: MEASURE_MS });
  const overfull = new Set<string>();
  const tooLarge = `The workspace holds more than ${workspaceBytes / 2 ** 30} GB. Delete files in the workspace panel, or clear it.`;

  async function check(folder: string): Promise<void> {
    measured.set(folder, true);
    const { bytes } = await measure(folder).catch(() => ({ bytes: 0 }));
    if (bytes > workspaceBytes) overfull.add(folder);
    else overfull.delete(folder);
  }

  function checkIfDue(folder: string): void {
    if (!measured.has(folder)) void check(folder);
  }

  function watch(folder: string, stop: (reason: string) => void): () => void {
    const mostFree = new Map<string, number>();
    async function look(): Promise<void> {
      checkIfDue(folder);
      if (overfull.has(folder)) stop(tooLarge);
      // Each task's /tmp is in the second.
      for (const disk of [workspacesDir, tmpdir()]) {
        const { bavail, bsize } = await statfs(disk);
        const free = bavail * bsize;
        const most = Math.max(mostFree.get(disk) ?? 0, free);
        mostFree.set(disk, most);
        if (free < diskReserveBytes && free < most - NOTICEABLE_BYTES) stop(DISK_FULL);
      }
    }
    const timer = setInterval(() => look().catch(() => {}), LOOK_MS);
    return () => {
      clearInterval(timer);
      checkIfDue(folder);
    };
  }

  return async (folder: string, request: RunRequest, run: Run): Promise<RunResult> => {
    const { clear, delete: discard } = request.manifest.workspace;
    if (clear || discard) overfull.delete(folder);
    if (overfull.has(folder)) await check(folder);
    if (overfull.has(folder)) throw new Refusal('too_large', tooLarge);
    return runGuarded(request, run, (stop) => watch(folder, stop));
  };
}
