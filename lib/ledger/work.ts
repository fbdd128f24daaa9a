/** The work contract: what a record holds, and how its states may follow each other. */
import { z } from 'zod';
import { commitId, id, relativePath, runId, scopeSchema, sha256, text } from './fields';

export const WORK_SCHEMA = 'daodan/work/v1';

const phaseStatus = z.enum(['pending', 'in_progress', 'complete', 'skipped']);
export const deliveryStatus = z.enum(['pending', 'running', 'delivered', 'failed']);
export const gateStatus = z.enum(['pending', 'passed', 'failed', 'unavailable']);

type Moves<Status extends string> = Record<Status, Status[]>;

/** A state with no way out is final. */
export const transitions: {
  run: Moves<Work['status']>;
  phase: Moves<Phase['status']>;
  delivery: Moves<Delivery['status']>;
} = {
  run: { in_progress: ['complete'], complete: [] },
  phase: {
    pending: ['in_progress', 'skipped'],
    in_progress: ['complete', 'skipped'],
    complete: [],
    skipped: [],
  },
  delivery: {
    pending: ['running', 'failed'],
    running: ['delivered', 'failed'],
    failed: ['pending', 'running'],
    delivered: [],
  },
};

const entrySchema = z.strictObject({
  path: z.string(),
  kind: text.describe('file, symlink or other on disk; any word for an input that is not a file'),
  sha256,
  executable: z.boolean(),
});

const paths = z.array(z.string());
const changesSchema = z.strictObject({ added: paths, changed: paths, removed: paths });

const bindingSchema = z.strictObject({
  root: text,
  worktree: text.nullable().describe('The git directory of this working tree'),
  head: commitId.nullable(),
  head_matches_snapshot: z.boolean(),
  uncommitted: changesSchema.nullable().describe('How the scoped files differ from HEAD'),
  snapshot: z.strictObject({ digest: sha256, files: z.array(entrySchema) }),
});

/** Whatever the owner of the record wants to keep. No rule reads it. */
const details = z.json().optional();

const phaseSchema = z.strictObject({
  status: phaseStatus.default('pending'),
  reason: text.nullish(),
  owns: z.array(relativePath).optional(),
  gates: z.array(id).optional(),
  pre_phase_sha: commitId.nullish(),
  commit: z.strictObject({ sha: commitId, snapshot: sha256 }).optional(),
  details,
});

const deliverySchema = z.strictObject({
  status: deliveryStatus.default('pending'),
  role: text.optional(),
  adapter: text.optional(),
  output: relativePath.optional(),
  reason: text.nullish(),
  input_snapshot: sha256.optional(),
  report_sha256: sha256.optional(),
  attempts: z
    .array(z.strictObject({ status: z.literal('failed'), reason: text, revision: z.int() }))
    .default([]),
  details,
});

const gateSchema = z.strictObject({
  status: gateStatus.default('pending'),
  snapshot: sha256.nullish(),
  head: commitId.nullish(),
  evidence: z
    .strictObject({
      command: text.nullish(),
      job: text.nullish(),
      revision: commitId.nullish(),
      attempt: z.int().min(1).nullish(),
      details,
    })
    .nullish(),
  reason: text.nullish(),
  details,
});

const jsonObject = z.record(z.string(), z.json());
const authorizations = z.union([jsonObject, z.array(z.json())]);

export const startSchema = z.strictObject({
  operation: z.enum([
    'assess',
    'repair',
    'change',
    'verify',
    'consolidate',
    'review',
    'investigate',
    'brainstorm',
  ]),
  objective: text,
  scope: scopeSchema,
  authorizations,
  budget: jsonObject,
  phases: z.record(id, phaseSchema).default({}),
  plan: z.array(z.json()).default([]),
  deliveries: z.record(id, deliverySchema).default({}),
  required_gates: z.array(id).default([]),
  gates: z.record(id, gateSchema).default({}),
});

export const workSchema = z.strictObject({
  schema: z.literal(WORK_SCHEMA),
  revision: z.int().min(0),
  run_id: runId,
  status: z.enum(['in_progress', 'complete']),
  interruption: z.strictObject({ reason: text, phase: id.nullish() }).nullable(),
  ...startSchema.shape,
  project: bindingSchema,
  candidate: bindingSchema,
});

/** Other keys are ignored, so that the payload that started a run can also resume it. */
export const resumeSchema = z.object({ authorizations, scope: scopeSchema.optional() });

export type Work = z.infer<typeof workSchema>;
export type Start = z.infer<typeof startSchema>;
export type Phase = z.infer<typeof phaseSchema>;
export type Delivery = z.infer<typeof deliverySchema>;
export type Gate = z.infer<typeof gateSchema>;
export type Entry = z.infer<typeof entrySchema>;
export type Changes = z.infer<typeof changesSchema>;
export type Binding = z.infer<typeof bindingSchema>;
export type Snapshot = Binding['snapshot'];

/** The SHA-256 of each report that exists inside the run, by its path there. */
export type Reports = ReadonlyMap<string, string>;

/** What the world looks like now. The rules never look for themselves. */
export interface Observed {
  candidate: Binding;
  reports: Reports;
}
