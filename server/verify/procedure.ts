/** A page's verified run, from an opened record to its end. */
import { messageOf } from '@/lib/errors';
import { gateStatusOf } from '@/lib/ledger/gates';
import { workspacePath } from '@/lib/manifest/uri';
import { abandon } from './deliveries';
import { Halt, type Journal, patchFor, record } from './journal';
import { gatesAmong, idsOf, type Stage, type Step } from './plan';
import { recover } from './recovery';
import { passGates, perform } from './step';

async function runStage(journal: Journal, stage: Stage): Promise<void> {
  const [first] = stage;
  // A crash may have left this to do.
  await recover(journal, first);
  try {
    if (!first.manifest.gate) await perform(journal, first);
    await passGates(journal, gatesAmong(stage));
    await record(journal, { phases: patchFor(idsOf(stage), () => ({ status: 'complete' })) });
  } catch (error) {
    await recover(journal, first).catch((failure: unknown) => {
      throw new Halt(first.id, `${messageOf(error)} Its paths were not put back: ${messageOf(failure)}`);
    });
    throw error;
  }
  await journal.records.dropCaptured();
}

async function runExport(journal: Journal, step: Step): Promise<void> {
  const { page } = journal;
  const { workspace, export: entries } = step.manifest;
  await perform(journal, step);
  const folder = workspacePath(entries[0]?.from ?? '.') || '.';
  const sha =
    workspace.target === 'WORK' && (await page.workspaces.gitHead(page.scope, workspace.name, folder));
  const commit = sha ? { sha, snapshot: journal.work.candidate.snapshot.digest } : undefined;
  await record(journal, { phases: { [step.id]: { status: 'complete', commit } } });
}

async function runAll(journal: Journal): Promise<void> {
  const { plan, candidate } = journal;
  const isOpen = ({ id }: Step): boolean => journal.work.phases[id]?.status !== 'complete';
  for (const stage of plan.stages) if (isOpen(stage[0])) await runStage(journal, stage);

  // Later blocks may have changed what an earlier gate checked.
  await candidate.lookEverywhere();
  await record(journal, {});
  await passGates(journal, gatesAmong(plan.stages.flat()));
  const skipped = gatesAmong(plan.blocks).find(({ id }) => gateStatusOf(journal.work, id) !== 'passed');
  if (skipped) throw new Halt(skipped.id, `${skipped.label} is a gate, and has "autoRun: false".`);

  for (const step of plan.exports.filter(isOpen)) await runExport(journal, step);
  await record(journal, { status: 'complete' });
}

/** Whatever stops the run is recorded as its interruption. Rejects only when that cannot be stored. */
export async function carryOut(journal: Journal): Promise<void> {
  try {
    await runAll(journal);
  } catch (error) {
    const { phase = null, notes = [] } = error instanceof Halt ? error : {};
    await record(journal, {
      interruption: { reason: messageOf(error), phase },
      deliveries: abandon(journal.work),
      gates: phase && notes.length > 0 ? { [phase]: { details: { notes } } } : {},
    });
  }
}
