import type { Readable } from 'node:stream';
import type { Manifest } from '@/lib/manifest/schema';
import type { DocumentRef } from '@/lib/manifest/uri';
import type { ParamValues } from '@/lib/params/types';
import type { RunOutput, RunResult, StoredBlob } from '@/lib/runs/types';
import type { FolderPage, FolderQuery, WorkspaceSize } from '@/lib/runs/workspace';
import type { Completion, Help, NamespaceStatus, Variable } from '@/server/sandbox/types';
import type { Evidence } from './evidence';
import type { AgentHost } from './models/types';
import type { Remote } from './targets/remote';

export type { DocumentRef };

/** What a run may use of the world around it, under the rights of the person who started it. */
export interface RunHost {
  readDocument(ref: DocumentRef): Promise<Readable>;
  writeDocument(ref: DocumentRef, content: Readable): Promise<void>;
  secret(name: string): Promise<string | undefined>;
  /** How to supply a secret, for a host that has no settings page. */
  missingSecretAdvice?(name: string): string;
  /** Keeps a copy of an output with the run. A host without history leaves this out. */
  keepOutput?(content: Readable): Promise<StoredBlob>;
  /** Models and conversations, for `llm`, `agent` and `spawn` tasks. */
  agents?: AgentHost;
  /** The machine that the manifest names, when its target is CLIENT or DAEMON. */
  remote?: Remote;
}

export interface RunObserver {
  /** The run has its workspace to itself from here on. */
  started(): void;
  /** `task` is given when the step is a task. */
  step(description: string, task?: { index: number; type: string }): void;
  /** Everything that any step prints, with secrets already masked. */
  output(bytes: Uint8Array): void;
  /** A figure, frame or the like, in order with `output`. */
  displayed?(output: RunOutput): void;
}

export interface RunRequest {
  manifest: Manifest;
  /** Already checked. They are laid over the defaults of the manifest's own `params`. */
  params?: ParamValues;
  /** Workspace names are unique within a scope. It is safe as a folder name. */
  scope: string;
  /** Where relative `vance:` paths start. */
  baseDir: string;
  /** Whose state this is. It is safe as a folder name, and null when the manifest is no document. */
  stateKey: string | null;
  /** Python tasks keep their variables in this namespace of the workspace. With `fresh`, it is emptied first. */
  namespace?: { name: string; fresh: boolean };
  /** Runs with the same key replace each other's rich results in the workspace. By default, those with the same tasks. */
  resultsKey?: string;
  /** The author of git commits. */
  author?: { name: string; email: string };
  /** Set for a child that its parent run waits for. It uses the workspace as the parent holds it. */
  inParentsTurn?: boolean;
  /** Is waited for once the workspace has its packages and git clones, and again before the first task. */
  checkpoint?(at: 'provisioned' | 'imported'): Promise<void>;
  host: RunHost;
  observer: RunObserver;
  signal: AbortSignal;
}

/** Both ends are included. */
export interface ByteRange {
  start: number;
  end: number;
}

export interface OpenFile {
  /** Of the whole file. */
  size: number;
  /** Changes whenever the content does. */
  version: string;
  /** The caller reads it to its end, or destroys it. */
  content: Readable;
}

/** A workspace's files. A path or link that leaves the workspace is refused. */
export interface WorkspaceFiles {
  openFile(scope: string, workspace: string, path: string, range?: ByteRange): Promise<OpenFile>;
  listFiles(scope: string, workspace: string, query: FolderQuery): Promise<FolderPage>;
  writeFile(scope: string, workspace: string, path: string, content: Readable): Promise<void>;
  removeFile(scope: string, workspace: string, path: string): Promise<void>;
  measure(scope: string, workspace: string): Promise<WorkspaceSize>;
  /** Removes files, packages, state and variables. Refuses while a run has the workspace. */
  clear(scope: string, workspace: string): Promise<void>;
}

/** A workspace's Python namespaces, by name. `offset` is an index into `code`. Secrets are masked. */
export interface Namespaces {
  namespaceStatus(scope: string, workspace: string, name: string): Promise<NamespaceStatus>;
  variables(scope: string, workspace: string, name: string): Promise<Variable[]>;
  /** Empties it, and stops a task that is running in it. */
  restart(scope: string, workspace: string, name: string): Promise<void>;
  complete(
    scope: string,
    workspace: string,
    name: string,
    code: string,
    offset: number,
  ): Promise<Completion[]>;
  help(scope: string, workspace: string, name: string, code: string, offset: number): Promise<Help | null>;
}

export interface Runner extends WorkspaceFiles, Namespaces, Evidence {
  /** Waits for the workspace's earlier runs, in the order of the calls. Failure is a value: it never rejects. */
  run(request: RunRequest): Promise<RunResult>;
  /** Gets processes ready for manifests that are likely to run soon. */
  warm(scope: string, manifests: Manifest[]): void;
}
