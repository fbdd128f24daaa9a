import { nameOf } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import type { DocumentRef } from '@/lib/manifest/uri';
import type { Actor } from '@/server/access/actor';
import type { Place } from '@/server/access/policy';
import { readDocument, streamOf } from '@/server/documents/read';
import { putDocument } from '@/server/documents/write';
import type { RunHost } from '@/server/runner/types';
import type { RunDeps } from './deps';
import type { Origin } from './origin';
import type { Basis } from './out-of-date';

/** A `vance://` URI names its project by id, or by a name that only one of the person's projects has. */
export async function placeOf(
  { db, policy }: RunDeps,
  actor: Actor,
  origin: Origin,
  ref: DocumentRef,
): Promise<Place> {
  if (ref.project === null) return { projectId: origin.projectId, path: ref.path };
  const own = (await policy.grants(actor)).filter((grant) => !grant.app).map((grant) => grant.projectId);
  const named = own.includes(ref.project)
    ? []
    : await db.project.findMany({ where: { id: { in: own }, name: ref.project } });
  if (named.length > 1) {
    throw new Refusal(
      'conflict',
      `Several of your projects are named "${ref.project}". Use the id from its address.`,
    );
  }
  return { projectId: named[0]?.id ?? ref.project, path: ref.path };
}

/** The runner's view of the server. Each use asks the policy anew, with the rights of whoever started the run. */
export function hostFor(
  deps: RunDeps,
  actor: Actor,
  origin: Origin,
  { imports }: Basis = { imports: {} },
): RunHost {
  return {
    async readDocument(ref) {
      const document = await readDocument(deps, actor, await placeOf(deps, actor, origin, ref));
      imports[document.id] = { name: nameOf(document.path), hash: document.hash };
      return streamOf(deps.blobs, document);
    },
    async writeDocument(ref, content) {
      const place = await placeOf(deps, actor, origin, ref);
      await putDocument(deps, { ...actor, inRun: true }, place, content, 'any');
      // A run that rewrites what it read is not out of date by that.
      if (Object.keys(imports).length > 0) delete imports[(await deps.store.find(place))?.id ?? ''];
    },
    async secret(name) {
      return (await deps.secrets.forRun(actor, { projectId: origin.projectId, path: origin.folder }, name))
        ?.value;
    },
    keepOutput: deps.blobs.put,
  };
}
