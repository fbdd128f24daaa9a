import { mkdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import type { Manifest } from '@/lib/manifest/schema';
import type { ParamValues } from '@/lib/params/types';
import type { RunResult } from '@/lib/runs/types';
import { type LocalRequest, withLocalAgents } from '@/server/agents/local-host';
import { createRunner } from '@/server/runner';
import type { RunRequest } from '@/server/runner/types';
import { placeOf } from '@/server/runner/workspaces/record';
import { createSandbox } from '@/server/sandbox';
import { codeOf } from '@/server/sandbox/folders';
import { readSettings } from '@/server/settings';
import type { RunDocument } from './run-document';
import { folderHost } from './run-files';
import type { Report } from './run-report';

/** The runner's own queue cannot see other commands. Gives the release, or null when stopped while waiting. */
async function takeTurn(
  home: string,
  signal: AbortSignal,
  report: Report,
): Promise<(() => Promise<void>) | null> {
  await mkdir(dirname(home), { recursive: true, mode: 0o700 });
  const lockfilePath = join(dirname(home), `.lock-${basename(home).toLowerCase()}`);
  // A lock also counts as lost when the machine has slept, which is no reason to end the run.
  const options = { realpath: false, lockfilePath, onCompromised: () => {} };
  for (let tries = 0; !signal.aborted; tries++) {
    try {
      const release = await lock(home, options);
      return () => release().catch(() => {});
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw error;
      if (tries === 0) report.say('Waiting for another run in this workspace');
      await setTimeout(50);
    }
  }
  return null;
}

export type LocalRunner = Awaited<ReturnType<typeof startLocalRunner>>;

/** Runs a document's blocks on this machine, until the command is interrupted. */
export async function startLocalRunner(document: RunDocument, report: Report) {
  const settings = readSettings();
  const workspacesDir = join(settings.dataDir, 'local-workspaces');
  const sandbox = await createSandbox(settings);
  if (sandbox.confinement.mode === 'unavailable')
    report.say(`Tasks run without a sandbox: ${sandbox.confinement.reason}`);
  const runner = createRunner({ workspacesDir, sandbox });
  const stop = new AbortController();
  const { signal } = stop;
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => stop.abort());
  // The reader of a pipe, such as `head`, has seen enough.
  process.stdout.on('error', () => stop.abort());

  const { scope, baseDir, stateKey } = document;
  const namespace = document.frontMatter.variables === true ? { name: stateKey, fresh: false } : undefined;

  async function holding<T>([name, ...others]: string[], work: () => Promise<T>): Promise<T> {
    if (name === undefined) return work();
    const release = await takeTurn(placeOf(workspacesDir, scope, name).home, signal, report);
    return holding(others, work).finally(() => release?.());
  }

  return {
    runner,
    host: folderHost(document.root),
    /** Keeps other commands out of these workspaces while `work` lasts. */
    holding,
    close: () => sandbox.close(),

    async run(
      index: number,
      manifest: Manifest,
      given: Pick<LocalRequest, 'params' | 'host' | 'recipes' | 'isolated'>,
      checkpoint?: RunRequest['checkpoint'],
    ): Promise<RunResult> {
      const result = await runner.run({
        ...withLocalAgents(
          { ...given, scope, baseDir, stateKey, observer: report, signal },
          settings,
          runner,
        ),
        ...{ manifest, namespace, checkpoint },
        resultsKey: `${stateKey} ${index}`,
      });
      const { name, type } = manifest.workspace;
      report.finished(result, type === 'ephemeral' ? null : placeOf(workspacesDir, scope, name).folder);
      return result;
    },
  };
}

/** Runs manifests, given by block index, until one fails or the command is interrupted. */
export async function runBlocks(
  { host, holding, run }: LocalRunner,
  document: RunDocument,
  manifests: Map<number, Manifest>,
  params: ParamValues,
  report: Report,
): Promise<Map<number, RunResult>> {
  const results = new Map<number, RunResult>();
  async function runAll(): Promise<void> {
    for (const [index, manifest] of manifests) {
      if (document.isPage) report.say(`Block ${index + 1}${manifest.title ? `: ${manifest.title}` : ''}`);
      const result = await run(index, manifest, { params, host });
      results.set(index, result);
      if (result.status !== 'success') break;
    }
  }
  // In one order, so that two commands cannot wait for each other.
  const workspaces = [
    ...new Set([...manifests.values()].map(({ workspace }) => workspace.name.normalize().toLowerCase())),
  ].sort();
  await holding(workspaces, runAll);
  return results;
}
