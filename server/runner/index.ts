import { Refusal } from '@/lib/errors';
import type { WorkspaceSpec } from '@/lib/manifest/schema';
import { openFile } from '@/server/sandbox/files';
import type { Sandbox } from '@/server/sandbox/types';
import { endingOf } from './context';
import { createQueues } from './queue';
import { runManifest } from './run';
import type { Target } from './targets/types';
import { workTarget } from './targets/work';
import type { Runner } from './types';
import { warmable, warmWorkspace } from './warm';
import { placeOf } from './workspaces/record';

export interface RunnerOptions {
  workspacesDir: string;
  sandbox: Sandbox;
}

export function createRunner({ workspacesDir, sandbox }: RunnerOptions): Runner {
  const targets: Partial<Record<WorkspaceSpec['target'], Target>> = {
    WORK: workTarget(workspacesDir, sandbox),
  };
  const queues = createQueues();
  // Some file systems take `Work` and `work` for one folder.
  const queueKey = (scope: string, name: string): string => `${scope}/${name.normalize().toLowerCase()}`;

  return {
    async run(request) {
      const { workspace } = request.manifest;
      try {
        const target = targets[workspace.target];
        if (!target)
          throw new Refusal('bad_input', `This version cannot run on the ${workspace.target} target.`);
        const run = () => runManifest(request, target, (url, init) => sandbox.fetch(url, init));
        if (request.inParentsTurn) return await run();
        return await queues.inTurn(queueKey(request.scope, workspace.name), run, request.signal);
      } catch (error) {
        return { ...endingOf(error, request.signal), workspace: workspace.name, log: '', tasks: [] };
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

    openFile: async (scope, name, path) => openFile(placeOf(workspacesDir, scope, name).folder, path),
  };
}
