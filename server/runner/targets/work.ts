import { openFile, writeWorkspaceFile } from '@/server/sandbox/files';
import type { Sandbox } from '@/server/sandbox/types';
import type { Step } from '../context';
import { checkOut } from '../git/check-out';
import { commitAndPush } from '../git/commit';
import type { GitContext } from '../git/repository';
import { runWithState } from '../scripts';
import { applyStateOperations } from '../state';
import { transferBufferBytes } from '../streams';
import { discard, provision } from '../workspaces';
import { placeOf } from '../workspaces/record';
import type { Backend, LocalWorkspace, Target } from './types';

function backendOf(local: LocalWorkspace, { request, print, secrets }: Step): Backend {
  const { folder, sandbox } = local;
  const { stateKey, author, signal } = request;
  // Inside the sandbox, since a task can write the repository's settings.
  const runGit: GitContext['runGit'] = (args, job) =>
    sandbox.runCommand({ ...job, workspace: folder, argv: ['git', ...args] });
  const git = { author, signal, print, secrets, runGit };
  return {
    local,
    read: async (path) =>
      (await openFile(folder, path)).createReadStream({ highWaterMark: transferBufferBytes }),
    write: (path, content) => writeWorkspaceFile(folder, path, content),
    exec: (code, job) => runWithState(local, stateKey, 'exec', { ...job, code }),
    git: {
      checkOut: (repository) => checkOut(repository, git),
      commitAndPush: (commit) => commitAndPush(commit, git),
    },
  };
}

/** Runs in a sandboxed folder of this machine. */
export function workTarget(workspacesDir: string, sandbox: Sandbox): Target {
  return async (step, work) => {
    const { manifest, scope, stateKey } = step.request;
    const place = placeOf(workspacesDir, scope, manifest.workspace.name);
    if (manifest.workspace.delete) return discard(place, sandbox);
    const backend = backendOf({ folder: place.folder, sandbox }, step);
    if (step.request.inParentsTurn) return work(backend);
    await provision(place, sandbox, { ...step, backend });
    try {
      if (stateKey && manifest.state.length > 0)
        await applyStateOperations(place.folder, stateKey, manifest.state);
      await work(backend);
    } finally {
      if (manifest.workspace.type === 'ephemeral') await discard(place, sandbox);
    }
  };
}
