import { Refusal } from '@/lib/errors';
import { reachOf } from '@/lib/manifest/reach';
import type { ImportEntry } from '@/lib/manifest/schema';
import { DEFAULT_AGENT_RECIPE } from '@/lib/manifest/script-kinds';
import { schemeOf } from '@/lib/manifest/uri';
import { readParams } from '@/lib/params/schema';
import type { ParamValues } from '@/lib/params/types';
import { resolveParams } from '@/lib/params/values';
import type { RunOutput, RunResult, TaskResult } from '@/lib/runs/types';
import type { Sandbox } from '@/server/sandbox/types';
import { type Context, endingOf, StepFailure } from './context';
import { createMask } from './mask';
import { cleanSession, hasSession } from './models/task-support';
import { collectFixedOutputs } from './outputs';
import { createPrinter } from './printer';
import { runTask } from './run-task';
import { loadSecrets } from './secrets';
import type { Target } from './targets/types';
import { transportFor } from './transports';
import type { RunRequest } from './types';

/** Refuses, before anything runs, what would fail the run halfway. Gives the secrets that it needs. */
function prepare(request: RunRequest): Promise<Map<string, string>> {
  const { manifest, baseDir, stateKey, host } = request;
  if (manifest.tasks.some(({ type }) => type === 'agent') && !hasSession({ request })) {
    throw new Refusal(
      'bad_input',
      `An agent task requires an enabled session. Add "session: {recipe: ${DEFAULT_AGENT_RECIPE}}".`,
    );
  }
  if (manifest.state.length > 0 && !stateKey) {
    throw new Refusal(
      'bad_input',
      'State belongs to a document. Save this manifest as one, or remove "state".',
    );
  }
  return loadSecrets(reachOf(manifest, baseDir).secrets, host);
}

/** A block of a page may have `params` of its own, which are fixed unless the page declares them too. */
function paramsOf({ manifest, params = {} }: RunRequest): ParamValues {
  const own = readParams(manifest.params).filter(({ name }) => !Object.hasOwn(params, name));
  return { ...resolveParams(own), ...params };
}

async function move(
  verb: 'import' | 'export',
  what: string,
  { request }: Context,
  work: () => Promise<void>,
): Promise<void> {
  request.signal.throwIfAborted();
  request.observer.step(`${verb === 'import' ? 'Importing' : 'Exporting'} ${what}`);
  await work().catch((thrown: unknown) => {
    const { status, error } = endingOf(thrown, request.signal);
    throw new StepFailure(status, `Could not ${verb} ${what}: ${error}`);
  });
}

async function importAll(entries: ImportEntry[], context: Context): Promise<void> {
  for (const entry of entries) {
    await move('import', entry.from, context, () => transportFor('import', entry.from)(entry, context));
  }
}

async function runSteps(context: Context, results: TaskResult[]): Promise<void> {
  const { manifest, observer, signal, checkpoint } = context.request;
  await cleanSession(context);
  const cloned = manifest.import.findLastIndex(({ from }) => schemeOf(from) === 'git') + 1;
  await importAll(manifest.import.slice(0, cloned), context);
  await checkpoint?.('provisioned');
  await importAll(manifest.import.slice(cloned), context);
  await checkpoint?.('imported');
  for (const [index, task] of manifest.tasks.entries()) {
    signal.throwIfAborted();
    // A step is shown after the word "Running", to which a lone task adds nothing.
    const place = manifest.tasks.length > 1 ? `Task ${index + 1} of ${manifest.tasks.length}` : '';
    observer.step(place && `${place}: ${task.type}`, { index, type: task.type });
    const result = await runTask(task, index, context);
    results.push(result);
    if (result.status !== 'success') throw new StepFailure(result.status, result.error ?? 'The task failed.');
  }
  for (const entry of manifest.export) {
    await move('export', `${entry.from} to ${entry.to}`, context, () =>
      transportFor('export', entry.to)(entry, context),
    );
  }
}

/** One run that has its workspace to itself. It throws only when it cannot start. */
export async function runManifest(
  request: RunRequest,
  target: Target,
  fetch: Sandbox['fetch'],
  /** Gives all that the run must mask. */
  enter: (request: RunRequest, secrets: Map<string, string>) => Promise<string[]>,
): Promise<RunResult> {
  const params = paramsOf(request);
  const secrets = await prepare(request);
  request.signal.throwIfAborted();
  request.observer.started();
  const mask = createMask(await enter(request, secrets));
  const { print, finish } = createPrinter(mask, request.observer);
  const step = { request, params, secrets, mask, print, fetch };
  const tasks: TaskResult[] = [];
  const workspace = request.manifest.workspace.name;
  try {
    let fixedOutputs: RunOutput[] | undefined;
    await target(step, async (backend) => {
      const context = { ...step, backend };
      await runSteps(context, tasks);
      if (request.manifest.output) fixedOutputs = await collectFixedOutputs(context);
    });
    return { status: 'success', workspace, log: finish(), tasks, ...(fixedOutputs && { fixedOutputs }) };
  } catch (thrown) {
    const { status, error } = endingOf(thrown, request.signal);
    return { status, workspace, error: mask.text(error), log: finish(), tasks };
  }
}
