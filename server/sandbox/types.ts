import type { Readable } from 'node:stream';
import type { FinalStatus, Traceback } from '@/lib/runs/types';

export type Language = 'bash' | 'python' | 'js' | 'r';

export interface SandboxSettings {
  sandbox: 'auto' | 'off';
  network: 'public' | 'none' | 'host';
  /** `host:port` pairs that may be reached although they are not public. */
  networkAllow: string[];
  /** The interpreter that the operator chose, if any. */
  python?: string;
  /** Hidden from tasks, even when it lies under a folder that they see. */
  dataDir?: string;
}

/** `unavailable` makes the instance personal; `off` is the operator's word that all accounts are trusted. */
export type Confinement = { mode: 'on' } | { mode: 'off' } | { mode: 'unavailable'; reason: string };

export interface Job {
  /** The workspace's folder on the host. It is the working directory and the only lasting place to write. */
  workspace: string;
  /** Added to the clean environment. */
  env?: Record<string, string>;
  /** Also added to the environment, and never stored in state. */
  secrets?: Record<string, string>;
  /** 0 means no deadline. */
  deadlineSeconds: number;
  signal: AbortSignal;
  /** Standard output and error, merged in the order that they were written. */
  onOutput(bytes: Uint8Array): void;
}

/**
 * A program that the product itself chose, such as git, pip or pdflatex. A bare name is never looked up in the
 * workspace, and `python3` is the operator's interpreter.
 */
export interface Command extends Job {
  argv: string[];
  /** Relative to the workspace. */
  cwd?: string;
}

/** Code that a person wrote. */
export interface Script extends Job {
  language: Language;
  code: string;
  /** The workspace file that the code was read from, when it is not inline. */
  file?: string;
  /** When given, the code runs between header and footer, with the state that `cache` holds. */
  state?: { header: string; footer: string; cache: string | null };
  /** What `vance.tools` and `vance.files` offer to JavaScript. */
  tools?: { names: string[]; call(name: string, input: unknown): Promise<unknown> };
  /** The `params` object of Python, JavaScript and R. For environment variables, use `env`. */
  params?: Record<string, string | number | boolean | null>;
  /** Python only: the name of a namespace of this workspace whose variables outlast the script. */
  namespace?: string;
  /**
   * Turns rich results on: Python's last expression, `display()` and figures, and R's plots. It is called in order
   * with `onOutput`, and nothing more is delivered until it settles. Plain text results go to `onOutput`.
   */
  onResult?(result: RichResult): Promise<void>;
}

export interface RichResult {
  /** Such as `image/png` or `text/html`. A data frame has `FRAME_MIME`, and `readFrame` of ./frame reads it. */
  mime: string;
  /** Can be read until `onResult` settles. */
  content: Readable;
}

export interface Exit {
  status: Exclude<FinalStatus, 'interrupted'>;
  /** One line for a person, whenever the status is not `success`. */
  error?: string;
  /** The line of the script's own code, from 1. */
  errorLine?: number;
  traceback?: Traceback;
  /** The new state cache, when the script had state and it should be kept. */
  cache?: string;
}

export type NamespaceStatus =
  | { state: 'empty' | 'idle' | 'busy' }
  /** Until the next script runs in it. `reason` is a sentence for a person, and `at` is in epoch milliseconds. */
  | { state: 'dropped'; reason: string; at: number };

export interface Variable {
  name: string;
  type: string;
  /** A short form of the value, or its shape. */
  summary: string;
}

export interface Completion {
  /** Replaces the name that ends at the cursor. */
  label: string;
  kind: 'module' | 'class' | 'function' | 'variable' | 'keyword';
}

export interface Help {
  signature: string;
  documentation: string;
}

/** A lasting Python namespace. `offset` is an index into `code`. Questions run none of that code. */
export interface Namespace {
  status(): NamespaceStatus;
  /** Empties it, and stops a script that is running in it. */
  restart(): Promise<void>;
  /** While a script runs, this is the list as it was last asked for. */
  variables(): Promise<Variable[]>;
  /** Also works for a namespace that never ran anything, from built-ins and the code's own imports. */
  complete(code: string, offset: number): Promise<Completion[]>;
  help(code: string, offset: number): Promise<Help | null>;
}

/** Neither run method rejects for anything that the job does, and none of the job's processes outlives it. */
export interface Sandbox {
  confinement: Confinement;
  runCommand(command: Command): Promise<Exit>;
  runScript(script: Script): Promise<Exit>;
  /** Starts ahead what these scripts will need. Runs none of their code. */
  warm(workspace: string, scripts: { language: Language; code: string }[]): void;
  namespace(workspace: string, name: string): Namespace;
  /** The ids of the first processes of a workspace's boxes, at work or waiting. Empty without a sandbox. */
  boxesOf(workspace: string): number[];
  /** A GET under the tasks' network rule, checked on every redirect. A blocked address throws a `Refusal`. */
  fetch(url: string, init?: { signal?: AbortSignal; headers?: Record<string, string> }): Promise<Response>;
  /** Ends the workspace's idle processes and namespaces. Call it before clearing the folder and after changing packages. */
  forget(workspace: string): Promise<void>;
  close(): Promise<void>;
}
