import { Readable } from 'node:stream';
import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import type { Exit } from '@/server/sandbox/types';
import type { Step } from '../context';
import type { Commit } from '../git/commit';
import type { Repository } from '../git/repository';
import type { RunRequest } from '../types';
import type { Backend, BackendJob, Target } from './types';

export interface Asker extends Pick<BackendJob, 'signal' | 'onOutput'> {
  /** Who started the run. */
  author: RunRequest['author'];
}

/** What `damogran connect` offers. A git transfer is one call, since the machine's owner approves it as one. */
export interface Machine extends Pick<Backend, 'read' | 'write'> {
  exec(command: string, job: BackendJob & Asker): Promise<Exit>;
  checkOut(repository: Repository, asker: Asker): Promise<void>;
  commitAndPush(commit: Commit, asker: Asker): Promise<void>;
}

/** Refuses when the machine is offline, or not this person's to use. Runs take turns within its `scope`. */
export type Remote = () => Promise<{ machine: Machine; scope: string }>;

/** How long a stopped run waits for the machine's word that its processes are gone. */
const STOP_MS = 3000;

// Anybody with an account can connect a program of their own, so nothing that a machine says is taken on trust.
const exitShape = z.object({
  status: z.enum(['success', 'failure', 'timed_out', 'cancelled']),
  error: z.string().max(10_000).optional(),
});
const bytesOnly = (print: Step['print']) => (bytes: unknown) => print(z.instanceof(Uint8Array).parse(bytes));

function unlessStopped<T>(answer: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = () => setTimeout(reject, STOP_MS, signal.reason).unref();
    if (signal.aborted) giveUp();
    signal.addEventListener('abort', giveUp);
    answer.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
  });
}

function backendOf(machine: Machine, { request: { author, signal }, print }: Step): Backend {
  const asker = { author: author && { name: author.name, email: author.email }, signal };
  const transfer = { ...asker, onOutput: bytesOnly(print) };
  return {
    local: null,
    read: async (path) => z.instanceof(Readable).parse(await unlessStopped(machine.read(path), signal)),
    write: (path, content) => unlessStopped(machine.write(path, content), signal),
    async exec(command, { env, secrets, deadlineSeconds, onOutput }) {
      const job = { ...asker, env, secrets, deadlineSeconds, onOutput: bytesOnly(onOutput) };
      return exitShape.parse(await unlessStopped(machine.exec(command, job), signal));
    },
    git: {
      checkOut: (repository) => unlessStopped(machine.checkOut(repository, transfer), signal),
      commitAndPush: (commit) => unlessStopped(machine.commitAndPush(commit, transfer), signal),
    },
  };
}

/** Runs in the folder that a connected machine offers. */
export async function reachRemote({
  host,
  manifest,
}: RunRequest): Promise<{ target: Target; scope: string }> {
  const { remote } = host;
  if (!remote) {
    throw new Refusal(
      'bad_input',
      `The ${manifest.workspace.target} target is reached through a server. Run this there, or remove "target".`,
    );
  }
  const { scope } = await remote();
  // The machine may have left, or come back, while the run waited for its turn.
  return { scope, target: async (step, work) => work(backendOf((await remote()).machine, step)) };
}
