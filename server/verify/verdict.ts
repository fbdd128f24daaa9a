import { Refusal } from '@/lib/errors';
import { compareSnapshots } from '@/lib/ledger/changes';
import { gateStatusOf } from '@/lib/ledger/gates';
import { workProblems } from '@/lib/ledger/validate';
import type { Binding, Entry, Work } from '@/lib/ledger/work';
import type { Verdict } from '@/lib/verify/types';
import { documentEntries, importsOf, isWorkspaceFile, pageEntries, workspaceEntries } from './inputs';
import { hashReports } from './journal';
import { type Plan, planOf, type Step } from './plan';
import type { Page, Records } from './types';
import { detailsOf, labelOf, nameChanges, nameOpen } from './words';
import { bindWorkers, type Workers } from './workers';

type Seen = Pick<Binding, 'root'> & { snapshot: { files: Entry[] } };

export async function whyChanged(before: Seen, now: Seen, workers: Workers, namesFiles: boolean) {
  if (before.root !== now.root) return ['The page has moved, and has other workspaces now.'];
  const drift = (await workers.drift()).map(
    ({ path, problem }) =>
      `The generated ${path} ${problem === 'missing' ? 'is missing' : 'differs from its recipe'}.`,
  );
  return [...nameChanges(compareSnapshots(before.snapshot, now.snapshot), namesFiles), ...drift];
}

/** Hashes no workspace while the page or its imports already differ. */
async function changesSince({ candidate }: Work, page: Page, namesFiles: boolean): Promise<string[]> {
  const seen = (files: Entry[], root = page.scope): Seen => ({ root, snapshot: { files } });
  try {
    const plan = await planOf(page);
    const workers = await bindWorkers(page, plan);
    const documents = await documentEntries(page, importsOf(page, plan));
    const inputs = [...pageEntries(page, plan), ...workers.entries, ...documents];
    const recorded = candidate.snapshot.files.filter((entry) => !isWorkspaceFile(entry));
    const changed = await whyChanged(seen(recorded, candidate.root), seen(inputs), workers, namesFiles);
    if (changed.length > 0) return changed;
    const files = await Promise.all(plan.workspaces.map((name) => workspaceEntries(page, plan, name)));
    return nameChanges(compareSnapshots(candidate.snapshot, { files: inputs.concat(...files) }), namesFiles);
  } catch (error) {
    if (error instanceof Refusal) return [error.message];
    throw error;
  }
}

/** A resumed run starts without variables. A gate may have to run again, even one that is complete. */
function whyVariablesAreMissed({ phases }: Work, { settings, running }: Plan): string[] {
  if (!settings.variables) return [];
  const python = running.filter(({ manifest }) => manifest.tasks.some(({ type }) => type === 'python'));
  const isComplete = ({ id }: Step): boolean => phases[id]?.status === 'complete';
  const toRun = python.filter((step) => !isComplete(step) || step.manifest.gate);
  const missed = python
    .filter(isComplete)
    .find((done) =>
      toRun.some((step) => step !== done && step.manifest.workspace.name === done.manifest.workspace.name),
    );
  return missed ? [`Other blocks may need the variables of ${missed.label}, which no snapshot holds.`] : [];
}

export function whyNotResumable(work: Work, plan: Plan): string[] {
  return work.status === 'complete' ? ['It is complete.'] : whyVariablesAreMissed(work, plan);
}

interface Reader {
  /** May know the workspaces' files, and what earlier runs printed. */
  isEditor: boolean;
  isRunning: boolean;
}

export async function verdictOf(work: Work, page: Page, records: Records, reader: Reader): Promise<Verdict> {
  const { isEditor } = reader;
  const isRunning = reader.isRunning && work.status !== 'complete';
  const changed = isRunning ? [] : await changesSince(work, page, isEditor);
  const problems = isRunning ? [] : workProblems(work, await hashReports(work, records));
  const open = [...nameOpen(work, isRunning), ...problems];
  const ended = open.length > 0 ? 'incomplete' : changed.length > 0 ? 'out_of_date' : 'verified';
  const status = isRunning ? 'running' : ended;
  const isIntact = status === 'incomplete' && changed.length + problems.length === 0;
  const { digest, files } = work.candidate.snapshot;
  return {
    ...{ runId: work.run_id, status, changed, open },
    resumable: isIntact && whyNotResumable(work, await planOf(page)).length === 0,
    snapshot: { digest, inputs: files.length },
    phases: Object.entries(work.phases).map(([id, phase]) => {
      const restless = work.interruption?.phase === id ? work.gates[id] : undefined;
      const notes = isEditor ? [phase, restless].flatMap((one) => detailsOf(one).notes ?? []) : [];
      return {
        id,
        label: labelOf(work, id),
        status: phase.status,
        notes: phase.reason ? [phase.reason] : notes,
      };
    }),
    gates: work.required_gates.map((id) => ({
      ...{ id, label: labelOf(work, id), status: gateStatusOf(work, id) },
      snapshot: work.gates[id]?.snapshot ?? undefined,
      log: isEditor ? detailsOf(work.gates[id]?.evidence).log : undefined,
    })),
    deliveries: Object.entries(work.deliveries).map(([id, delivery]) => ({
      ...{ id, label: detailsOf(delivery).label ?? id, status: delivery.status, role: delivery.role },
      failures: delivery.attempts.map(({ reason }) => reason),
    })),
  };
}
