import { borrowedRecipesOf } from './recipe-names';
import type { Manifest, WorkspaceSpec } from './schema';
import { type DocumentRef, formatVanceUri, resolveVanceUri, schemeOf } from './uri';

/** What a run touches outside its workspace. Each list is in the manifest's order, with no repeats. */
export interface Reach {
  /** Its imports, then the recipes of other apps. */
  reads: DocumentRef[];
  writes: DocumentRef[];
  secrets: string[];
  remote: { target: Exclude<WorkspaceSpec['target'], 'WORK'>; name: string } | null;
}

function documents(uris: string[], baseDir: string): DocumentRef[] {
  const refs = uris.filter((uri) => schemeOf(uri) === 'vance').map((uri) => resolveVanceUri(uri, baseDir));
  return [...new Map(refs.map((ref) => [JSON.stringify(ref), ref])).values()];
}

const sourcesOf = (manifest: Manifest): string[] => manifest.import.map((entry) => entry.from);

export function importedBy(manifest: Manifest, baseDir: string): DocumentRef[] {
  return documents(sourcesOf(manifest), baseDir);
}

export function credentialAliasesOf(manifest: Manifest): string[] {
  const entries = [manifest.workspace.options, ...manifest.import, ...manifest.export];
  return entries.flatMap((entry) => entry.credentialAlias ?? []);
}

/** Throws a Refusal when a `vance:` URI leaves the project. */
export function reachOf(manifest: Manifest, baseDir: string): Reach {
  const { name, target } = manifest.workspace;
  const recipes = borrowedRecipesOf(manifest).map((path) => formatVanceUri({ project: null, path }));
  return {
    reads: documents([...sourcesOf(manifest), ...recipes], baseDir),
    writes: documents(
      manifest.export.map((entry) => entry.to),
      baseDir,
    ),
    secrets: [
      ...new Set([
        ...credentialAliasesOf(manifest),
        ...manifest.tasks.flatMap((task) => Object.values(task.secrets)),
      ]),
    ],
    remote: target === 'WORK' ? null : { target, name },
  };
}
