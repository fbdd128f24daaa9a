import type { Binding, Entry } from '@/lib/ledger/work';
import { reachOf } from '@/lib/manifest/reach';
import { bindingOf } from '@/server/runner/evidence/snapshot';
import { documentEntries, documentPath, importsOf, pageEntries, workspaceEntries } from './inputs';
import type { Plan, Step } from './plan';
import type { Page } from './types';
import type { Workers } from './workers';

export type Candidate = Awaited<ReturnType<typeof observePage>>;

/**
 * The snapshot, as a run moves it on. The page and its imports stay as they were when the run began, but for what
 * the run itself exports: an edit by somebody else must leave the record out of date, not become part of it.
 */
export async function observePage(page: Page, plan: Plan, workers: Workers) {
  const fixed = [...pageEntries(page, plan), ...workers.entries];
  const imports = importsOf(page, plan);
  const documents = new Map((await documentEntries(page, imports)).map((entry) => [entry.path, entry]));
  const files = new Map<string, Entry[]>();
  let binding: Binding;

  async function lookAt(workspaces: string[]): Promise<void> {
    for (const name of workspaces) files.set(name, await workspaceEntries(page, plan, name));
    binding = bindingOf(page.scope, [fixed, [...documents.values()], ...files.values()].flat());
  }
  const lookAround = ({ manifest }: Step) =>
    lookAt(plan.workspaces.filter((it) => it === manifest.workspace.name));
  await lookAt(plan.workspaces);

  return {
    now: () => binding,
    lookAround,
    lookEverywhere: () => lookAt(plan.workspaces),
    async lookAfter(step: Step): Promise<void> {
      const written = new Set(reachOf(step.manifest, page.baseDir).writes.map(documentPath));
      const rewritten = imports.filter((ref) => written.has(documentPath(ref)));
      for (const entry of await documentEntries(page, rewritten)) documents.set(entry.path, entry);
      await lookAround(step);
    },
  };
}
