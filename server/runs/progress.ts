import { limits } from '@/lib/limits';
import { createLog } from '@/server/runner/log';
import type { RunObserver } from '@/server/runner/types';
import type { Progress, Run } from './run';

/** Most results come just before their run ends, and would be loaded twice if they were told of at once. */
const DISPLAY_MS = 250;

/** Keeps a run's `progress` up to date, and calls `report` whenever that changes. */
export function followRun(run: Run, report: () => void, onOutput?: (bytes: Uint8Array) => void): RunObserver {
  const progress: Progress = { log: createLog(0, limits.logPreviewBytes), displayed: [] };
  run.progress = progress;
  return {
    started() {
      run.status = 'running';
      report();
    },
    step(step, task) {
      Object.assign(progress, { step, task });
      report();
    },
    displayed(output) {
      const mark = progress.log.size;
      setTimeout(() => {
        progress.displayed.push({ output, mark });
        if (run.progress) report();
      }, DISPLAY_MS).unref();
    },
    output(bytes) {
      progress.log.write(bytes);
      onOutput?.(bytes);
      report();
    },
  };
}
