import { mkdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import type { Manifest } from '@/lib/manifest/schema';
import type { ParamValues } from '@/lib/params/types';
import type { RunResult } from '@/lib/runs/types';
import { withLocalAgents } from '@/server/agents/local-host';
import { createRunner } from '@/server/runner';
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
  const lockfilePath = join(dirname(home), `.lock-${basename(home)}`);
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

/** Runs manifests, given by block index, until one fails or the command is interrupted. */
export async function runBlocks(
  document: RunDocument,
  manifests: Map<number, Manifest>,
  params: ParamValues,
  report: Report,
): Promise<Map<number, RunResult>> {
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
  const host = folderHost(document.root);
  const request = withLocalAgents(
    { scope, baseDir, stateKey, params, host, observer: report, signal },
    settings,
    runner,
  );
  const namespace = document.frontMatter.variables === true ? { name: stateKey, fresh: false } : undefined;
  const results = new Map<number, RunResult>();
  try {
    for (const [index, manifest] of manifests) {
      if (document.isPage) report.say(`Block ${index + 1}${manifest.title ? `: ${manifest.title}` : ''}`);
      const { home, folder } = placeOf(workspacesDir, scope, manifest.workspace.name);
      const release = await takeTurn(home, signal, report);
      const result = await runner.run({
        ...request,
        manifest,
        namespace,
        resultsKey: `${stateKey} ${index}`,
      });
      await release?.();
      results.set(index, result);
      report.finished(result, manifest.workspace.type === 'ephemeral' ? null : folder);
      if (result.status !== 'success') break;
    }
  } finally {
    await sandbox.close();
  }
  return results;
}
