import { Refusal } from '@/lib/errors';
import type { RunResult } from '@/lib/runs/types';
import { endingOf } from '@/server/runner/context';
import { createQueues, queueKey, workspaceInUse } from '@/server/runner/queue';
import { transfer } from '@/server/runner/streams';
import type { Runner, RunRequest } from '@/server/runner/types';
import { warmable } from '@/server/runner/warm';
import type { Worker } from './fleet';
import { type HolderDeps, loadHolders, SERVER } from './holders';
import { sendRun } from './send-run';

/** A runner that passes everything about a workspace on to its holder, so that nothing above it knows of workers. */
export async function spreadRunner(deps: HolderDeps): Promise<Runner> {
  const { fleet, local } = deps;
  const busy = new Set<string>();
  const holders = await loadHolders(deps, busy);
  // The order is kept here, so the queue holds at most one job of a workspace.
  const queues = createQueues();

  /** Null for the server, which also answers for a workspace that nobody holds. Undefined for an absent worker. */
  function workerOf(scope: string, name: string): Worker | null | undefined {
    const holder = holders.find(scope, name)?.holder ?? SERVER;
    return holder === SERVER ? null : fleet.connected(holder);
  }

  function requireWorkerOf(scope: string, name: string): Worker | null {
    const worker = workerOf(scope, name);
    if (worker !== undefined) return worker;
    throw new Refusal(
      'conflict',
      `The worker that holds the workspace "${name}" is offline. Unless it is back by the next run, its files are lost.`,
    );
  }

  const runnerOf = (worker?: Worker | null): Runner => worker?.link.peer ?? local;
  const files = (scope: string, name: string): Runner => runnerOf(requireWorkerOf(scope, name));
  // Variables end with their worker, and the server can say as well as anybody that there are none.
  const namespaces = (scope: string, name: string): Runner => runnerOf(workerOf(scope, name));

  async function runInTurn(request: RunRequest): Promise<RunResult> {
    const { scope, manifest, signal, observer } = request;
    const { name, type, clear, delete: deletes } = manifest.workspace;
    const leavesNothing = deletes || type === 'ephemeral';
    const onWait = () => observer.step(`Waiting for the worker that holds "${name}"`);
    for (;;) {
      const { holding, worker } = await holders.place(scope, name, signal, onWait);
      let notice: string | undefined;
      function started(): void {
        if (holding.lost && !leavesNothing && !clear)
          notice = `The files of the workspace "${name}" were lost with the worker that held them. This run started afresh.`;
        holding.lost = false;
        holding.unused &&= leavesNothing;
        observer.started();
      }
      const watched = { ...request, observer: { ...observer, started } };
      const result = await (worker
        ? fleet.whenTaken(worker, signal, () => sendRun(worker, watched))
        : local.run(watched));
      await holders.releaseIfUnused(scope, name);
      if (result) return { ...result, ...(notice && { notice }) };
    }
  }

  return {
    async run(request) {
      const { scope, manifest, signal } = request;
      const { name, target } = manifest.workspace;
      const key = queueKey(scope, name);
      // Remote machines are connected to the server.
      if (target !== 'WORK') return local.run(request);
      try {
        if (request.inParentsTurn) {
          // It needs no place in the queue, and would wait for ever for the one that its parent has.
          const worker = requireWorkerOf(scope, name);
          return await (worker ? sendRun(worker, request) : local.run(request));
        }
        const run = () => {
          busy.add(key);
          return runInTurn(request).finally(() => {
            busy.delete(key);
            holders.runEnded();
          });
        };
        return await queues.inTurn(key, run, signal);
      } catch (error) {
        return { ...endingOf(error, signal), workspace: name, log: '', tasks: [] };
      }
    },

    warm(scope, manifests) {
      for (const [name, group] of warmable(manifests)) {
        const worker = workerOf(scope, name);
        const goesToWorker = !holders.find(scope, name) && fleet.available().length > 0;
        if (worker !== undefined && !goesToWorker) runnerOf(worker).warm(scope, group);
      }
    },

    writeFile: (scope, name, path, content) =>
      transfer(content, undefined, async () => {
        const { holding, worker } = await holders.place(scope, name);
        holding.unused = false;
        await runnerOf(worker).writeFile(scope, name, path, content);
      }),

    async clear(scope, name) {
      if (queues.isBusy(queueKey(scope, name))) throw workspaceInUse(name);
      await files(scope, name).clear(scope, name);
    },

    openFile: async (scope, name, ...rest) => files(scope, name).openFile(scope, name, ...rest),
    listFiles: async (scope, name, ...rest) => files(scope, name).listFiles(scope, name, ...rest),
    removeFile: async (scope, name, ...rest) => files(scope, name).removeFile(scope, name, ...rest),
    measure: async (scope, name) => files(scope, name).measure(scope, name),

    snapshotFiles: async (scope, name, ...rest) => files(scope, name).snapshotFiles(scope, name, ...rest),
    capturePaths: async (scope, name, ...rest) => files(scope, name).capturePaths(scope, name, ...rest),
    readOwned: async (scope, name, ...rest) => files(scope, name).readOwned(scope, name, ...rest),
    restorePaths: async (scope, name, ...rest) => files(scope, name).restorePaths(scope, name, ...rest),
    gitHead: async (scope, name, ...rest) => files(scope, name).gitHead(scope, name, ...rest),

    namespaceStatus: async (scope, name, ...rest) =>
      namespaces(scope, name).namespaceStatus(scope, name, ...rest),
    variables: async (scope, name, ...rest) => namespaces(scope, name).variables(scope, name, ...rest),
    restart: async (scope, name, ...rest) => namespaces(scope, name).restart(scope, name, ...rest),
    complete: async (scope, name, ...rest) => namespaces(scope, name).complete(scope, name, ...rest),
    help: async (scope, name, ...rest) => namespaces(scope, name).help(scope, name, ...rest),
  };
}
