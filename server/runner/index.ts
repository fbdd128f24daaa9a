import { createWorkspace, removeFile, writeWorkspaceFile } from '@/server/sandbox/files';
import type { Sandbox } from '@/server/sandbox/types';
import { endingOf } from './context';
import { createDiskGuard } from './disk';
import { createSecretMemory } from './earlier-secrets';
import { createEvidence } from './evidence';
import type { Run } from './guarded';
import { createNamespaces } from './namespaces';
import { createQueues, queueKey, workspaceInUse } from './queue';
import { runManifest } from './run';
import { createShareGuard } from './shares';
import { transfer } from './streams';
import { reachRemote } from './targets/remote';
import { workTarget } from './targets/work';
import type { Runner, RunRequest } from './types';
import { warmable, warmWorkspace } from './warm';
import { discard } from './workspaces';
import { listFolder, measure, openStream } from './workspaces/browse';
import { placeOf } from './workspaces/record';

export interface RunnerOptions {
  workspacesDir: string;
  sandbox: Sandbox;
}

export function createRunner({ workspacesDir, sandbox }: RunnerOptions): Runner {
  const local = workTarget(workspacesDir, sandbox);
  const queues = createQueues();
  const folderOf = (scope: string, name: string): string => placeOf(workspacesDir, scope, name).folder;
  const namespaces = createNamespaces(sandbox, folderOf);
  const withEarlier = createSecretMemory(workspacesDir);
  const enter = async (request: RunRequest, secrets: Map<string, string>) =>
    namespaces.enter(request, await withEarlier(request, secrets));
  const guardDisk = createDiskGuard(workspacesDir);
  const guardShare = createShareGuard(sandbox);
  const running = new Set<RunRequest>();

  return {
    ...namespaces.questions,
    ...createEvidence(sandbox, folderOf),

    async run(request) {
      const { workspace } = request.manifest;
      running.add(request);
      try {
        const { target, scope } =
          workspace.target === 'WORK' ? { target: local, scope: request.scope } : await reachRemote(request);
        const folder = folderOf(request.scope, workspace.name);
        const work: Run = (guarded) =>
          runManifest(guarded, target, (url, init) => sandbox.fetch(url, init), enter);
        const run = () => guardDisk(folder, request, (guarded) => guardShare(folder, guarded, work));
        if (request.inParentsTurn) return await run();
        return await queues.inTurn(queueKey(scope, workspace.name), run, request.signal);
      } catch (error) {
        return { ...endingOf(error, request.signal), workspace: workspace.name, log: '', tasks: [] };
      } finally {
        running.delete(request);
      }
    },

    warm(scope, manifests) {
      for (const [name, group] of warmable(manifests)) {
        const key = queueKey(scope, name);
        if (queues.isBusy(key)) continue;
        // Whatever goes wrong here goes wrong again in the run, which reports it.
        queues
          .inTurn(key, () => warmWorkspace(placeOf(workspacesDir, scope, name), group, sandbox))
          .catch(() => {});
      }
    },

    openFile: async (scope, name, path, range) => openStream(folderOf(scope, name), path, range),
    listFiles: async (scope, name, query) => listFolder(folderOf(scope, name), query),
    measure: async (scope, name) => measure(folderOf(scope, name)),
    removeFile: async (scope, name, path) => removeFile(folderOf(scope, name), path),

    async writeFile(scope, name, path, content) {
      await transfer(content, undefined, async () => {
        await createWorkspace(folderOf(scope, name));
        await writeWorkspaceFile(folderOf(scope, name), path, content);
      });
    },

    async clear(scope, name) {
      const key = queueKey(scope, name);
      if ([...running].some((run) => queueKey(run.scope, run.manifest.workspace.name) === key))
        throw workspaceInUse(name);
      await queues.inTurn(key, () => discard(placeOf(workspacesDir, scope, name), sandbox));
    },
  };
}
