import { z } from 'zod';
import { dispatchSchema } from '@/lib/ledger/dispatch';
import { parse, relativePath, type Scope } from '@/lib/ledger/fields';
import { RESULTS_FOLDER } from '@/lib/runs/in-order';
import { STATE_FOLDER } from '@/server/runner/state';

/** Our own files, and installed packages, which the manifests stand for. */
const NEVER_IN_SCOPE = [STATE_FOLDER, RESULTS_FOLDER, '.venv', 'node_modules'];

const filesSchema = z
  .strictObject({
    paths: z.array(relativePath).min(1).default(['.']),
    excluded: z.array(relativePath).default([]),
  })
  .transform(({ paths, excluded }): Scope => ({ paths, excluded: [...excluded, ...NEVER_IN_SCOPE] }));

const settingsSchema = z.object({
  verify: filesSchema.prefault({}),
  dispatch: dispatchSchema.optional(),
  needs: z.array(relativePath).default([]),
  variables: z
    .unknown()
    .optional()
    .transform((value) => value === true),
});

export type Settings = z.infer<typeof settingsSchema>;

/** The fields of the front matter that bear on a verified run. */
export function readSettings(frontMatter: Record<string, unknown>): Settings {
  return parse(settingsSchema, frontMatter, 'The front matter');
}
