import type { RunResult } from '@/lib/runs/types';
import type { AgentHost } from '@/server/runner/models/types';
import type { RunRequest } from '@/server/runner/types';
import type { Worker } from './fleet';
import { traceRun } from './trace';

/** A worker that dies gives nothing back, so the server ends the conversations that its run had begun. */
function lendAgents(agents: AgentHost, runSignal: AbortSignal): { agents: AgentHost; takeBack(): void } {
  const begun = new Set<string>();
  let over = false;
  function takeBack(): void {
    over = true;
    for (const id of begun) void agents.end(id);
    begun.clear();
  }
  return {
    takeBack,
    agents: {
      ...agents,
      async begin(session, signal) {
        const conversation = await agents.begin(session, signal);
        begun.add(conversation.id);
        if (over) takeBack();
        return conversation;
      },
      async end(id) {
        if (begun.delete(id)) await agents.end(id);
      },
      // A signal that has crossed the link ends with its call, and a child that nobody waits for outlives that.
      spawn: (child, signal, onOutput) => agents.spawn(child, child.wait ? signal : runSignal, onOutput),
    },
  };
}

/** Runs on a worker. If that is lost, nobody knows how far the run got, so it is never tried again. */
export async function sendRun({ link, name }: Worker, request: RunRequest): Promise<RunResult> {
  const { host, observer, signal, manifest } = request;
  const loan = host.agents && lendAgents(host.agents, signal);
  const trace = traceRun(observer);
  try {
    return await link.peer.run({
      ...request,
      host: { ...host, agents: loan?.agents },
      observer: trace.observer,
    });
  } catch (error) {
    if (!link.closed.aborted) throw error;
    const workspace = manifest.workspace.name;
    return {
      status: 'interrupted',
      workspace,
      error: `The worker on ${name} was lost during this run. Unless it comes back, the files of the workspace "${workspace}" are lost with it.`,
      ...trace.soFar(),
    };
  } finally {
    loan?.takeBack();
  }
}
