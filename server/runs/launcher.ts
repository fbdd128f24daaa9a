import { EventEmitter, once } from 'node:events';
import type { Recipe } from '@/lib/agents/recipes';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { describeManifestError, parseManifest } from '@/lib/manifest/parse';
import type { Manifest } from '@/lib/manifest/schema';
import type { ParamValues } from '@/lib/params/types';
import type { FinalStatus } from '@/lib/runs/types';
import { actorFor, type Person } from '@/server/access/actor';
import { agentHostFor, type ConversationChoice } from '@/server/agents/host';
import { newId } from '@/server/db/ids';
import { createLog } from '@/server/runner/log';
import { queueKey } from '@/server/runner/queue';
import type { RunRequest } from '@/server/runner/types';
import type { RunDeps } from './deps';
import { hostFor } from './host';
import type { Origin } from './origin';
import type { Basis } from './out-of-date';
import { followRun } from './progress';
import type { FullResult } from './results';
import type { Run } from './run';
import { storeResult } from './store-result';
import { createTurns } from './turns';

export interface Launch {
  id?: string;
  person: Person;
  origin: Origin;
  /** The block that shows the run. */
  blockId: string | null;
  source: string;
  /** Already checked. */
  params?: ParamValues;
  /** Stops the run along with whatever it is part of. */
  signal?: AbortSignal;
  conversation?: ConversationChoice;
  /** Set when the page keeps its variables. `freshIn` says whether a workspace starts without any. */
  variables?: { freshIn(workspace: string): boolean };
  /** The run stays queued until this resolves. */
  after?: Promise<unknown>;
  /** The run that spawned this one. It gives `onOutput` when it waits for the end. */
  parent?: { id: string; onOutput?(bytes: Uint8Array): void };
  /** Set within a verified run, which has reserved the workspace. Its `manifest` runs in place of the source. */
  verified?: Pick<RunRequest, 'checkpoint'> & { manifest?: Manifest; recipes: ReadonlyMap<string, Recipe> };
}

export interface ActiveRun
  extends Pick<Launch, 'conversation' | 'parent' | 'variables' | 'after' | 'verified'> {
  run: Run;
  person: Person;
  origin: Origin;
  /** Null when the text is no valid manifest. */
  manifest: Manifest | null;
  /** Filled in as the run goes. */
  basis: Basis;
  stop(): void;
  /** Resolves when the result is stored and every listener has dealt with it. Never rejects. */
  done: Promise<Run>;
}

export const INTERRUPTED = 'The server stopped during this run. Run it again.';

export function ended(status: FinalStatus, workspace: string, error: string): FullResult {
  return { status, workspace, error, log: '', tasks: [] };
}

export type Launcher = ReturnType<typeof createLauncher>;

/** Takes a run from its record, which is stored before anything executes, to its stored result. */
export function createLauncher(deps: RunDeps) {
  const { db, runner, log } = deps;
  const active = new Map<string, ActiveRun>();
  const reserved = new Map<string, Promise<unknown>>();
  const progressed = new EventEmitter<{ progress: [Run] }>();
  const phaseListeners: ((run: ActiveRun) => Promise<void>)[] = [];
  const takeTurn = createTurns(limits.runsAtOncePerPerson);
  let closing = false;

  async function announce(entry: ActiveRun): Promise<void> {
    for (const listener of phaseListeners) {
      await listener(entry).catch((error: unknown) =>
        log.error({ err: error, runId: entry.run.id }, 'run listener failed'),
      );
    }
  }

  async function execute(entry: ActiveRun, manifest: Manifest, signal: AbortSignal): Promise<FullResult> {
    const { run, person, origin, parent, variables, after, verified } = entry;
    if (after && !signal.aborted) await Promise.race([after, once(signal, 'abort')]);
    const key = queueKey(origin.scope, run.workspace);
    while (reserved.has(key) && !verified && !parent?.onOutput && !signal.aborted)
      await Promise.race([reserved.get(key), once(signal, 'abort')]);
    const observer = followRun(run, () => progressed.emit('progress', run), parent?.onOutput);
    // A child runs in its parent's turn, as the parent may be waiting for it.
    const endTurn = parent ? undefined : await takeTurn(person.id, signal);
    const result = runner.run({
      ...origin,
      manifest: verified?.manifest ?? manifest,
      checkpoint: verified?.checkpoint,
      params: run.params,
      signal,
      author: person,
      namespace:
        variables && run.documentId
          ? { name: run.documentId, fresh: variables.freshIn(run.workspace) }
          : undefined,
      resultsKey: run.blockId ? `${run.documentId} ${run.blockId}` : undefined,
      inParentsTurn: parent?.onOutput !== undefined,
      host: {
        ...hostFor(deps, actorFor(person), origin, entry.basis),
        agents: agentHostFor(deps, entry, launch),
        remote: deps.targets.remoteFor(person, origin.projectId, manifest.workspace),
      },
      observer,
    });
    return result.finally(endTurn);
  }

  async function finish(entry: ActiveRun, outcome: FullResult): Promise<Run> {
    const { run } = entry;
    const cutShort = closing && outcome.status === 'cancelled';
    const whole = {
      ...outcome,
      basis: entry.basis,
      ...(cutShort && { status: 'interrupted' as const, error: INTERRUPTED }),
    };
    const { result, finishedAt } = await storeResult(deps, run, whole, {
      giveUp: () => closing,
      waiting() {
        run.progress = {
          log: createLog(),
          displayed: [],
          ...run.progress,
          step: 'Waiting until the server can store the result',
        };
        progressed.emit('progress', run);
      },
    });
    Object.assign(run, { status: result.status, finishedAt, result, progress: undefined });
    active.delete(run.id);
    await announce(entry);
    return run;
  }

  async function launch({
    id = newId(),
    person,
    origin,
    blockId,
    source,
    params = {},
    signal,
    conversation,
    parent,
    variables,
    after,
    verified,
  }: Launch): Promise<ActiveRun> {
    if (closing) throw new Refusal('conflict', 'The server is stopping.');
    if (
      [...active.values()].filter((other) => other.person.id === person.id).length >=
      limits.activeRunsPerPerson
    ) {
      throw new Refusal(
        'too_many',
        `You have ${limits.activeRunsPerPerson} unfinished runs. Wait for some, or stop them.`,
      );
    }
    // No manifest may hold one, and PostgreSQL could not even record the attempt.
    if (source.includes('\0')) throw new Refusal('bad_input', 'The manifest has a NUL character.');
    const parsed = parseManifest(source);
    const manifest = parsed.ok ? parsed.manifest : null;
    const { projectId, documentId, baseDir, scope } = origin;
    const fields = {
      ...{ id, projectId, documentId, blockId, baseDir, scope },
      ...{
        workspace: manifest?.workspace.name ?? '',
        manifest: source,
        status: 'queued' as const,
        startedAt: new Date(),
      },
    };
    const { seq } = await db.run.create({
      data: { ...fields, params: JSON.stringify(params), userId: person.id, parentId: parent?.id },
      select: { seq: true },
    });

    const stopper = new AbortController();
    const stop = () => stopper.abort();
    const run: Run = {
      ...fields,
      seq,
      params,
      user: { id: person.id, name: person.name },
      finishedAt: null,
      result: null,
    };
    const entry: ActiveRun = {
      run,
      person,
      origin,
      manifest,
      conversation,
      parent,
      variables,
      after,
      verified,
      basis: { imports: {} },
      stop,
      done: Promise.resolve(run),
    };
    if (signal?.aborted || closing) stop();
    signal?.addEventListener('abort', stop);
    active.set(id, entry);

    const outcome = parsed.ok
      ? execute(entry, parsed.manifest, stopper.signal)
      : { ...ended('failure', '', describeManifestError(parsed.error)), errorLine: parsed.error.line };
    const announced = announce(entry);
    entry.done = Promise.all([outcome, announced])
      .then(([result]) => finish(entry, result))
      .finally(() => signal?.removeEventListener('abort', stop));
    await announced;
    return entry;
  }

  return {
    launch,
    /** By `queueKey`: the workspaces that verified runs have to themselves, and when each is free again. */
    reserved,
    active: active as ReadonlyMap<string, ActiveRun>,
    /** Called, and waited for, when a run has been queued and when it has ended. */
    onStartAndEnd: (listener: (run: ActiveRun) => Promise<void>) => void phaseListeners.push(listener),
    onProgress: (listener: (run: Run) => void) => void progressed.on('progress', listener),

    async close(): Promise<void> {
      closing = true;
      for (const entry of active.values()) entry.stop();
      await Promise.all([...active.values()].map((entry) => entry.done));
    },
  };
}
