import { join, relative } from 'node:path';
import { Refusal } from '@/lib/errors';
import type { Work } from '@/lib/ledger/work';
import { readParams } from '@/lib/params/schema';
import { resolveParams } from '@/lib/params/values';
import { type Verdict, verdictWords } from '@/lib/verify/types';
import { sha256OfStream } from '@/server/runner/evidence/snapshot';
import { openAgain, openNew } from '@/server/verify/opening';
import { planOf } from '@/server/verify/plan';
import { carryOut } from '@/server/verify/procedure';
import type { Page, Records, RunJob } from '@/server/verify/types';
import { verdictOf } from '@/server/verify/verdict';
import { bindWorkers, modelTasksOf } from '@/server/verify/workers';
import { pairsOf, type RunOptions } from './run';
import { type LocalRunner, startLocalRunner } from './run-blocks';
import { openDocument, type RunDocument } from './run-document';
import { createReport, type Report } from './run-report';
import { folderRecords } from './verify-records';

export interface VerifyOptions extends Pick<RunOptions, 'param' | 'json' | 'root'> {
  check?: boolean;
  resume?: boolean;
}

function jobRunner(local: LocalRunner, { params }: Page, { runId, keeper }: Records, report: Report): RunJob {
  return async ({ index, label, manifest, checkpoint, recipes, isolated }) => {
    report.say(label);
    // Only a worker's answer is worth a copy.
    const keepOutput = modelTasksOf(manifest).length > 0 ? keeper.put : undefined;
    const host = { ...local.host, keepOutput };
    return {
      runId,
      result: await local.run(index, manifest, { params, host, recipes, isolated }, checkpoint),
    };
  };
}

async function verify(
  local: LocalRunner,
  page: Page,
  records: Records,
  report: Report,
  earlier?: Work,
): Promise<Work> {
  const plan = await planOf(page);
  const workers = await bindWorkers(page, plan);
  const opening = { page, plan, workers, records, runJob: jobRunner(local, page, records, report) };
  const names = new Set(
    plan.running.map(({ manifest }) => manifest.workspace.name.normalize().toLowerCase()),
  );
  return local.holding([...names].sort(), async () => {
    const journal = await (earlier ? openAgain(opening, earlier) : openNew(opening));
    await carryOut(journal);
    return journal.work;
  });
}

function pageOf(name: string, document: RunDocument, { host, runner }: LocalRunner, given: string[]): Page {
  const { frontMatter, baseDir, scope } = document;
  return {
    ...{ name, frontMatter, baseDir, scope },
    sources: document.blocks.map(({ source }) => source),
    params: resolveParams(readParams(frontMatter.params), pairsOf(given)),
    authorizations: { root: document.root },
    documents: { ...host, hashOf: async (ref) => sha256OfStream(await host.readDocument(ref)) },
    workspaces: runner,
  };
}

function print({ status, open, changed, phases, resumable }: Verdict, folder: string): void {
  const notes = phases.filter((phase) => phase.status !== 'skipped').flatMap((phase) => phase.notes);
  const lines = [...open, ...changed, ...notes, ...(resumable ? ['Continue it with --resume.'] : [])];
  console.log(
    [verdictWords[status], ...lines, `Record: ${relative('.', join(folder, 'work.json'))}`].join('\n  '),
  );
}

/** `damogran verify`. Gives the exit code, which is 0 only for a page that is verified now. */
export async function verifyPage(name: string, options: VerifyOptions): Promise<number> {
  const document = await openDocument(name, options.root);
  if (!document.isPage) throw new Refusal('bad_input', `${name} is not a page.`);
  const project = join(document.root, document.baseDir);
  const ledger = folderRecords(project, relative(project, document.file));
  const latest = options.check || options.resume ? await ledger.latest() : undefined;
  if (latest === null) {
    console.log(options.json ? '{"status":"never_run"}' : `${name} has had no verified run.`);
    return 1;
  }
  const report = createReport(Boolean(options.json));
  const local = await startLocalRunner(document, report);
  try {
    const records = latest?.records ?? ledger.create();
    const given = options.param ?? [];
    const work =
      latest && options.check
        ? latest.work
        : await verify(local, pageOf(name, document, local, given), records, report, latest?.work);
    // The file may have been edited during the run.
    const page = pageOf(name, await openDocument(name, options.root), local, given);
    const verdict = await verdictOf(work, page, records, { isEditor: true, isRunning: false });
    if (options.json) console.log(JSON.stringify(verdict));
    else print(verdict, records.folder);
    return verdict.status === 'verified' ? 0 : 1;
  } finally {
    await local.close();
  }
}
