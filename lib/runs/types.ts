import type { ParamForm, ParamValues } from '@/lib/params/types';

export type FinalStatus = 'success' | 'failure' | 'timed_out' | 'cancelled' | 'interrupted';
export type RunStatus = 'queued' | 'running' | FinalStatus;

export function isActive(status: RunStatus): status is 'queued' | 'running' {
  return status === 'queued' || status === 'running';
}

/** Content kept in the blob store, named by its SHA-256. */
export interface StoredBlob {
  hash: string;
  size: number;
}

/** What `$output:` and a fixed `output:` list say about a file. */
export interface OutputRef {
  path: string;
  uri: string;
  kind?: string;
  title?: string;
}

export interface RunOutput extends OutputRef {
  mime: string;
  /** The copy taken when the task ended. */
  blob?: StoredBlob;
  /** Set for what the code displayed: how many lines of the log were ended after it. */
  linesAfter?: number;
}

export interface Traceback {
  /** Such as `ZeroDivisionError`. */
  name: string;
  message: string;
  /** Outermost first. `file` is `<block>` for the task's own inline code. */
  frames: { file: string; line: number; function: string; code: string; library: boolean }[];
  /** The name that a `NameError` missed. */
  missingName?: string;
}

export interface TaskResult {
  type: string;
  status: FinalStatus;
  /** Standard output and error as printed, with secrets masked and the middle of a long log left out. */
  log: string;
  error?: string;
  /** The line of the task's own script, from 1. */
  errorLine?: number;
  traceback?: Traceback;
  outputs: RunOutput[];
}

export interface RunResult {
  status: FinalStatus;
  workspace: string;
  error?: string;
  /** What the person should know however the run ended, such as that its workspace's files were lost. */
  notice?: string;
  /** What provisioning, import and export printed. */
  log: string;
  /** One for each task that started. */
  tasks: TaskResult[];
  /** After a success, those files of the manifest's fixed `output:` list that its workspace holds. */
  fixedOutputs?: RunOutput[];
}

/** A task as the browser sees it: `log` is only the end when `logCut` is set. */
export interface TaskView extends TaskResult {
  logCut: boolean;
}

/** A run as the browser sees it, from queued to finished. */
export interface RunView {
  id: string;
  status: RunStatus;
  startedBy: { id: string; name: string };
  /** Milliseconds since the epoch, by the server's clock. */
  startedAt: number;
  finishedAt?: number;
  workspace: string;
  params: ParamValues;
  /** What the run is doing now, such as "Importing sales.csv". */
  step?: string;
  /** The end of everything printed so far, while the run is active. */
  tail: string;
  /** What it has displayed so far, while it is active. */
  displayed?: RunOutput[];
  error?: string;
  notice?: string;
  /** The manifest line, from 1, when the manifest itself was at fault. */
  errorLine?: number;
  log: string;
  tasks: TaskView[];
  fixedOutputs?: RunOutput[];
}

/** The one reason for being out of date that also makes a run's line numbers wrong. */
export const EDITED = 'The block was edited.';

/** What one block shows under its code. */
export interface BlockState {
  run: RunView | null;
  /** The block's `$output:`, for when it came with the text and no run of this server stands behind it. */
  storedOutputs: OutputRef[];
  /** Why the run's result may no longer be true. */
  outOfDate?: string;
}

/** Run All Until, while it lasts. */
export interface PageRunView {
  id: string;
  /** The blocks that it will run, in order. */
  blockIds: string[];
  current: number;
}

/** One answer to a held-open poll of a document's runs. */
export interface RunNews {
  cursor: string;
  /** When set, `blocks` is complete; otherwise it holds only the blocks that changed. */
  full: boolean;
  blocks: Record<string, BlockState>;
  pageRuns: PageRunView[];
  /** Given when it changed, and with `full` unless the document has never had parameters. */
  form?: ParamForm;
}

/** Asked before a run reaches beyond its app with code that somebody else changed. */
export interface Confirmation {
  /** Sent back as `confirm`. It stands for exactly the code that was described. */
  token: string;
  changedBy: string[];
  /** One sentence for each thing that the run will touch. */
  touches: string[];
}
