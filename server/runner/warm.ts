import type { Manifest } from '@/lib/manifest/schema';
import { createWorkspace } from '@/server/sandbox/files';
import type { Sandbox } from '@/server/sandbox/types';
import { scriptsOf } from './scripts';
import { readRecord, type WorkspacePlace } from './workspaces/record';

/** The manifests whose workspace will still be there when their tasks start, by workspace name. */
export function warmable(manifests: Manifest[]): Map<string, Manifest[]> {
  const groups = new Map<string, Manifest[]>();
  for (const manifest of manifests) {
    const { name, target, type, clear } = manifest.workspace;
    if (target !== 'WORK' || type === 'ephemeral' || clear || manifest.tasks.length === 0) continue;
    if (!groups.get(name)?.push(manifest)) groups.set(name, [manifest]);
  }
  return groups;
}

export async function warmWorkspace(
  place: WorkspacePlace,
  manifests: Manifest[],
  sandbox: Sandbox,
): Promise<void> {
  if (!readRecord(place)) {
    // Only a plain folder can be made ahead. It gets no record, so the first run still decides its type.
    if (manifests.some(({ workspace }) => workspace.type && workspace.type !== 'temp')) return;
    await createWorkspace(place.folder);
  }
  sandbox.warm(place.folder, manifests.flatMap(scriptsOf));
}
