/** What the procedure is handed, by the server or by the command line. */
import type { Recipe } from '@/lib/agents/recipes';
import type { Work } from '@/lib/ledger/work';
import type { Manifest } from '@/lib/manifest/schema';
import type { DocumentRef } from '@/lib/manifest/uri';
import type { ParamValues } from '@/lib/params/types';
import type { RunResult } from '@/lib/runs/types';
import type { Evidence, Keeper } from '@/server/runner/evidence';
import type { RunHost, RunRequest } from '@/server/runner/types';

/** A page as it is at one moment, and the world around it under one person's rights. */
export interface Page {
  name: string;
  /** The manifests, without their managed blocks. */
  sources: string[];
  frontMatter: Record<string, unknown>;
  params: ParamValues;
  baseDir: string;
  /** The scope of its workspaces. */
  scope: string;
  authorizations: Record<string, string>;
  documents: Pick<RunHost, 'readDocument' | 'writeDocument'> & { hashOf(ref: DocumentRef): Promise<string> };
  workspaces: Evidence;
}

/** Where one run's record is kept, with its reports and what was captured. */
export interface Records {
  runId: string;
  save(work: Work): Promise<void>;
  /** The text is kept for good by the next `save` at the latest. */
  put(name: string, text: string): Promise<void>;
  get(name: string): Promise<string | null>;
  /** Holds captured files, and reads the copies of outputs. */
  keeper: Keeper;
  /** Forgets all under `captured/`, which is also where the keeper puts things. */
  dropCaptured(): Promise<void>;
}

export interface Job extends Pick<RunRequest, 'checkpoint'> {
  /** The block's position, from 0. */
  index: number;
  label: string;
  manifest: Manifest;
  recipes: ReadonlyMap<string, Recipe>;
  isolated: boolean;
  /** For an export that was put off: the run of its block. */
  exportOf?: string;
}

export type RunJob = (job: Job) => Promise<{ runId: string; result: RunResult }>;

/** What we keep in the `details` of a phase or delivery. */
export interface Details {
  label?: string;
  runId?: string;
  /** Sentences that name workspace files, which not every reader may know of. */
  notes?: string[];
}
