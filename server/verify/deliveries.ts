import { text as readAll } from 'node:stream/consumers';
import type { Work } from '@/lib/ledger/work';
import type { RunResult } from '@/lib/runs/types';
import { sha256Of } from '@/server/runner/evidence/snapshot';
import type { Journal } from './journal';
import type { Step } from './plan';
import { modelTasksOf } from './workers';

/**
 * The pending delivery of each model task, by its name. A delivered one is final, so a task that has to run again
 * gets another, and the record keeps both reports.
 */
export function deliveriesOf({ id, label, manifest }: Step, known: Work['deliveries'] = {}) {
  return modelTasksOf(manifest).map(({ at, role }) => {
    const first = `${id}-task-${at + 1}`;
    let name = first;
    for (let turn = 2; known[name]?.status === 'delivered'; turn++) name = `${first}-turn-${turn}`;
    const details = { label: `${label}, task ${at + 1}` };
    return { name, at, declared: { status: 'pending', role, output: `reports/${name}.md`, details } };
  });
}

export type Expected = ReturnType<typeof deliveriesOf>;

export function declare(expected: Expected): Record<string, object> {
  return Object.fromEntries(expected.map(({ name, declared }) => [name, declared]));
}

/** Keeps the reports, and gives the patch. A worker that answered has delivered, whatever its answer says. */
export async function collect({ work, records, reports }: Journal, expected: Expected, result: RunResult) {
  const patch: Record<string, object> = {};
  for (const { name, at, declared } of expected) {
    if (work.deliveries[name]?.status !== 'running') continue;
    const task = result.tasks[at];
    const answer = task?.status === 'success' ? task.outputs[0]?.blob : undefined;
    if (!answer) {
      patch[name] = {
        status: 'failed',
        reason: task?.error || 'The block ended before this task had answered.',
      };
      continue;
    }
    const text = await readAll(await records.keeper.read(answer.hash));
    await records.put(declared.output, text);
    reports.set(declared.output, sha256Of(text));
    patch[name] = { status: 'delivered' };
  }
  return patch;
}

/** For workers that were running when their run broke off. */
export function abandon({ deliveries }: Work): Record<string, object> {
  const running = Object.entries(deliveries).filter(([, { status }]) => status === 'running');
  return Object.fromEntries(
    running.map(([name]) => [name, { status: 'failed', reason: 'It was interrupted.' }]),
  );
}
