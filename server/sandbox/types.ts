import type { FinalStatus } from '@/lib/runs/types';

export type Language = 'bash' | 'python' | 'js' | 'r';

export interface SandboxSettings {
  sandbox: 'auto' | 'off';
  network: 'public' | 'none' | 'host';
  /** `host:port` pairs that may be reached although they are not public. */
  networkAllow: string[];
  /** The interpreter that the operator chose, if any. */
  python?: string;
}

/** `unavailable` makes the instance personal; `off` is the operator's word that all accounts are trusted. */
export type Confinement = { mode: 'on' } | { mode: 'off' } | { mode: 'unavailable'; reason: string };

interface Job {
  /** The workspace's folder on the host. It is the working directory and the only lasting place to write. */
  workspace: string;
  /** Added to the clean environment. */
  env?: Record<string, string>;
  /** 0 means no deadline. */
  deadlineSeconds: number;
  signal: AbortSignal;
  /** Standard output and error, merged in the order that they were written. */
  onOutput(bytes: Uint8Array): void;
}

/** A program that the product itself chose, such as git, pip or pdflatex. */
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
}

export interface Exit {
  status: Exclude<FinalStatus, 'interrupted'>;
  /** One line for a person, whenever the status is not `success`. */
  error?: string;
  /** The line of the script's own code, from 1. */
  errorLine?: number;
  /** The new state cache, when the script had state and it should be kept. */
  cache?: string;
}

/** Neither run method rejects for anything that the job does, and none of the job's processes outlives it. */
export interface Sandbox {
  confinement: Confinement;
  runCommand(command: Command): Promise<Exit>;
  runScript(script: Script): Promise<Exit>;
  /** Starts ahead what these scripts will need. Runs none of their code. */
  warm(workspace: string, scripts: { language: Language; code: string }[]): void;
  /** Ends the workspace's idle processes. Call it before clearing the folder and after changing packages. */
  forget(workspace: string): Promise<void>;
  close(): Promise<void>;
}
