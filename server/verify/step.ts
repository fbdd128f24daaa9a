import { compareSnapshots } from '@/lib/ledger/changes';
import { gateStatusOf } from '@/lib/ledger/gates';
import type { Snapshot } from '@/lib/ledger/work';
import { limits } from '@/lib/limits';
import type { RunResult } from '@/lib/runs/types';
import { collect, declare, deliveriesOf } from './deliveries';
import { Halt, type Journal, patchFor, record } from './journal';
import { blockId, type Step } from './plan';
import { captureOwned, noteLeft } from './recovery';
import { detailsOf, nameChanges } from './words';

function verdictOn({ label }: Step, runId: string, result: RunResult, { digest }: Snapshot) {
  // A check that was stopped, or never got to its tasks, has said nothing about the files.
  const hasSpoken =
    ['success', 'failure'].includes(result.status) && (result.tasks.length > 0 || !result.error);
  const log = result.tasks.map((task) => task.log).join('');
  const details = { runId, log: log.slice(-limits.evidenceCharacters) };
  return {
    status: hasSpoken ? (result.status === 'success' ? 'passed' : 'failed') : 'unavailable',
    reason: result.error || null,
    snapshot: digest,
    evidence: { command: label, details },
  };
}

/** Runs a step once and records what came of it. Its phase stays open. Gives the snapshot that its tasks began on. */
export async function perform(journal: Journal, step: Step): Promise<Snapshot> {
  const { candidate, workers } = journal;
  const { id, index, label, manifest } = step;
  const expected = deliveriesOf(step, journal.work.deliveries);
  const names = expected.map(({ name }) => name);
  const phaseIs = (status: string): boolean => journal.work.phases[id]?.status === status;
  let ranOn = candidate.now().snapshot;

  async function begin(): Promise<void> {
    const pre_phase_sha = manifest.owns.length > 0 ? await captureOwned(journal, step) : undefined;
    const phases = phaseIs('pending') ? { [id]: { status: 'in_progress', pre_phase_sha } } : {};
    await record(journal, { phases, deliveries: declare(expected) });
  }

  async function beforeTasks(): Promise<void> {
    await candidate.lookAround(step);
    ranOn = candidate.now().snapshot;
    await record(journal, { deliveries: patchFor(names, () => ({ status: 'running' })) });
  }

  const { runId, result } = await journal.runJob({
    ...{ index, label, recipes: workers.recipes, isolated: workers.isolated },
    manifest: workers.brief(manifest),
    exportOf: id === blockId(index) ? undefined : detailsOf(journal.work.phases[blockId(index)]).runId,
    checkpoint: (at) => (at === 'provisioned' ? begin() : beforeTasks()),
  });
  await noteLeft(journal, step);
  await (result.status === 'success' ? candidate.lookAfter(step) : candidate.lookAround(step));
  await record(journal, {
    phases: phaseIs('complete') ? {} : { [id]: { status: 'in_progress', details: { runId, notes: [] } } },
    deliveries: await collect(journal, expected, result),
    gates: manifest.gate ? { [id]: verdictOn(step, runId, result, ranOn) } : {},
  });
  if (result.status !== 'success') throw new Halt(id, `${label}: ${result.error ?? result.status}`);
  return ranOn;
}

/** Runs the gates that do not hold for the present files. Twice if need be, since a check may write a report. */
export async function passGates(journal: Journal, gates: Step[]): Promise<void> {
  const isOpen = ({ id }: Step): boolean => gateStatusOf(journal.work, id) !== 'passed';
  const ranOn = new Map<Step, Snapshot>();
  for (const gate of [...gates, ...gates]) if (isOpen(gate)) ranOn.set(gate, await perform(journal, gate));
  const restless = gates.findLast(isOpen);
  if (!restless) return;
  const { snapshot } = journal.work.candidate;
  throw new Halt(
    restless.id,
    `${restless.label}: the files change each time that it runs. List those that do not matter under "verify.excluded".`,
    nameChanges(compareSnapshots(ranOn.get(restless) ?? snapshot, snapshot), true),
  );
}
