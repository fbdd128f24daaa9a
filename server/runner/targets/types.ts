import type { Readable } from 'node:stream';
import type { Exit, Job, Sandbox } from '@/server/sandbox/types';
import type { Step } from '../context';
import type { Commit } from '../git/commit';
import type { Repository } from '../git/repository';

export type BackendJob = Omit<Job, 'workspace'>;

/** A workspace on this machine. */
export interface LocalWorkspace {
  folder: string;
  sandbox: Sandbox;
}

/** One run's access to the place where it runs. Paths are relative to the workspace. */
export interface Backend {
  /** Refuses with `not_found` when there is no such file. */
  read(path: string): Promise<Readable>;
  /** Replaces the file whole or not at all. */
  write(path: string, content: AsyncIterable<Uint8Array>): Promise<void>;
  exec(command: string, job: BackendJob): Promise<Exit>;
  git: { checkOut(repository: Repository): Promise<void>; commitAndPush(commit: Commit): Promise<void> };
  /** Every task but `exec` needs this. */
  local: LocalWorkspace | null;
}

/** Gets the workspace ready, calls `work` unless the manifest only deletes it, and tidies up. */
export type Target = (step: Step, work: (backend: Backend) => Promise<void>) => Promise<void>;
