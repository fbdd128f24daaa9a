/** The two ways into a verified run. Neither runs anything. */
import { Refusal } from '@/lib/errors';
import { same } from '@/lib/ledger/json';
import { resumeWork, startWork } from '@/lib/ledger/rules';
import type { Work } from '@/lib/ledger/work';
import { observePage } from './candidate';
import { abandon, declare, deliveriesOf } from './deliveries';
import { scopeOf } from './inputs';
import { hashReports, type Journal, record } from './journal';
import { gatesAmong, idsOf, type Plan, type Step } from './plan';
import { ownedBy } from './recovery';
import { whyChanged, whyNotResumable } from './verdict';

export type Opening = Omit<Journal, 'candidate' | 'work' | 'reports'>;

const SKIPPED = 'It has "autoRun: false".';

function phasesOf({ blocks, stages, exports }: Plan) {
  const gatesOf = new Map(stages.map((stage) => [stage[0].id, idsOf(gatesAmong(stage))]));
  const phase = ({ id, label }: Step, fields: object) => [id, { ...fields, details: { label } }];
  return Object.fromEntries([
    ...blocks.map((step) =>
      step.manifest.autoRun
        ? phase(step, { owns: ownedBy(step), gates: gatesOf.get(step.id) ?? [step.id] })
        : phase(step, { status: 'skipped', reason: SKIPPED }),
    ),
    ...exports.map((step) => phase(step, { gates: idsOf(gatesAmong(blocks)) })),
  ]);
}

export async function openNew(opening: Opening): Promise<Journal> {
  const { page, plan, workers, records } = opening;
  await workers.generate();
  const candidate = await observePage(page, plan, workers);
  const gates = gatesAmong(plan.blocks);
  const payload = {
    ...{ operation: 'verify', objective: `Verify ${page.name}`, budget: {} },
    scope: scopeOf(plan),
    authorizations: page.authorizations,
    phases: phasesOf(plan),
    deliveries: declare(plan.running.flatMap((step) => deliveriesOf(step))),
    required_gates: idsOf(gates),
  };
  const work = startWork(records.runId, payload, candidate.now());
  await records.save(work);
  const journal = { ...opening, candidate, work, reports: new Map() };
  for (const { id } of gates.filter(({ manifest }) => !manifest.autoRun))
    await record(journal, { gates: { [id]: { status: 'unavailable', reason: SKIPPED } } });
  return journal;
}

export async function openAgain(opening: Opening, work: Work): Promise<Journal> {
  const { page, plan, workers, records } = opening;
  const candidate = await observePage(page, plan, workers);
  const obstacles = [
    ...whyNotResumable(work, plan),
    ...(same(work.authorizations, page.authorizations)
      ? []
      : ['It was started by somebody else, or with other rights.']),
    ...(await whyChanged(work.candidate, candidate.now(), workers, page.authorizations.role !== 'runner')),
  ];
  if (obstacles.length > 0)
    throw new Refusal(
      'conflict',
      `The run cannot be resumed. ${obstacles.join(' ')} Start a new verified run.`,
    );
  const reports = await hashReports(work, records);
  const context = { authorizations: page.authorizations, scope: scopeOf(plan) };
  resumeWork(work, context, { candidate: candidate.now(), reports });
  const journal = { ...opening, candidate, work, reports };
  await record(journal, { interruption: null, deliveries: abandon(work) });
  return journal;
}
